"""Times the annotator's queue at 20,000 clips, and a text lane of 10,000 cues."""

import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from egolink_desktop.model.clips import Clip
from egolink_desktop.model.segments import ClipNotes, Cue, LabelSet
from egolink_desktop.study.clips import add_clips
from egolink_desktop.study.file import Study
from egolink_desktop.study.notes import change_notes
from egolink_desktop.ui.annotate.page import AnnotatePage
from egolink_desktop.ui.theme import apply_theme, icon
from egolink_desktop.ui.timeline.lanes import CueLane


def timed(title, run):
    start = time.perf_counter()
    result = run()
    QApplication.processEvents()
    print(f"{title}: {1000 * (time.perf_counter() - start):.0f} ms")
    return result


def main():
    app = QApplication(["queue", "-platform", "offscreen"])
    apply_theme(app, "dark")
    icon("check")
    with tempfile.TemporaryDirectory() as folder, Study.create(Path(folder) / "s.egolink") as study:
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        clips = [f"{number // 50}/{number % 50}" for number in range(20_000)]
        add_clips(study, [Clip(clip, "video", f"{clip}.mp4", Path(folder)) for clip in clips])
        done = dict.fromkeys(clips[::2], ClipNotes(True, 0, "done"))
        change_notes(study, LabelSet("annotator", "A01"), "A01", done)
        page = timed("Open the page", lambda: AnnotatePage(study, "A01"))
        page.resize(1366, 680)
        timed("Show it", page.show)
        timed("Search", lambda: page.clips.search.setText("1"))
        timed("Clear the search", page.clips.search.clear)
        timed("Filter", page.clips.next_filter)
        timed("Finish a clip and open the next", page.work.finish)
        page.editor.set_lanes(
            [CueLane("words", [Cue("words", at, at + 0.8, "word") for at in range(10_000)])]
        )
        page.timeline.set_duration(10_000)
        app.processEvents()
        timed("Paint 10,000 cues", page.timeline.viewport().repaint)
        page.close()


if __name__ == "__main__":
    main()
