"""How far each person has got."""

from dataclasses import dataclass

from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.segments import LabelSet
from egolink_desktop.model.work import Role
from egolink_desktop.study import assignments, attempts, people
from egolink_desktop.study.annotation import clip_queue
from egolink_desktop.study.file import Study
from egolink_desktop.study.notes import all_notes


@dataclass(frozen=True)
class Workload:
    code: str
    role: Role
    done: int  # items, or clips
    total: int


def workloads(study: Study, progress: Progress = unwatched) -> list[Workload]:
    found = []
    for code in people.people(study, "annotator"):
        notes = all_notes(study, LabelSet("annotator", code))
        closed = {clip for clip, each in notes.items() if each.status in ("done", "skipped")}
        found.append(Workload(code, "annotator", len(closed), len(closed.union(clip_queue(study, code)))))
    for code in people.people(study, "subject"):
        progress(0, 0)
        done = attempts.finished_assignments(study, code)
        given = {each.id for each in assignments.queue(study, code)}
        found.append(Workload(code, "subject", len(done), len(given | done)))
    return found
