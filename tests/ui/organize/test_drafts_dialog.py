from PySide6.QtWidgets import QWidget

from egolink_desktop.drafting.drafts import drafts_of
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.segments import IMPORTED, Segment
from egolink_desktop.study.clips import add_clips
from egolink_desktop.study.file import Study
from egolink_desktop.study.segments import change_segments
from egolink_desktop.ui.organize.drafts import DraftsDialog
from tests.clips import write_numbered_clip
from tests.ui.window_driver import choose_file, click, settle


def test_a_missing_clip_is_located_from_the_drafts(qtbot, show, tmp_path):
    (moved := tmp_path / "moved").mkdir()
    write_numbered_clip(moved / "clip.mp4", frames=30, fps=10)
    with Study.create(tmp_path / "s.egolink") as study:
        add_clips(study, [Clip("clip", "clip", "clip.mp4", tmp_path / "gone")])
        change_segments(study, IMPORTED, "", put=[Segment("s", "clip", "I", "sad", 1, 2)])
        window = show(QWidget())
        dialog = DraftsDialog(window, study, drafts_of(study))
        dialog.open()
        settle(qtbot, window)
        click(qtbot, window, "Locate…")
        choose_file(qtbot, window, moved)
        qtbot.waitUntil(lambda: dialog.player.index is not None)
        dialog.reject()
