"""This module puts a backup in a study’s place, and notes in the history what that undid."""

from collections import Counter
from pathlib import Path

from egolink_desktop.model.history import Restored
from egolink_desktop.study import restoring
from egolink_desktop.study.answers import finished_answers
from egolink_desktop.study.changing import changing
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import add_entry, entries
from egolink_desktop.study.milestones import RESTORED, reach


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in the study's place, and return where the file that it replaced is kept, if there was one."""

    def note(restored: Study, kept: Path | None) -> None:
        lost, undone = set[str](), Counter[str]()
        if kept and not kept.stem.endswith("damaged"):
            with Study.open(kept, is_copy=True) as replaced:
                lost = {each.id for each in finished_answers(replaced) if each.outcome != "missing"}
                held = {each.at for each in entries(restored)}
                undone.update(each.kind for each in entries(replaced) if each.at not in held)
        lost -= {each.id for each in finished_answers(restored)}
        del undone["withdrawal"], undone["migration"]
        with changing(restored):
            add_entry(restored, Restored(len(lost), undone))
            for code, role in restored.settings.packed_for:  # a milestone goes home with their work
                if role == "subject":
                    reach(restored, code, RESTORED)

    return restoring.restore(path, backup, note)
