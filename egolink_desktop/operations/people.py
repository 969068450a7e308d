"""How far each person has got."""

from dataclasses import dataclass

from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.model.segments import LabelSet
from egolink_desktop.model.work import Role
from egolink_desktop.study import assignments, attempts, items, people, segments
from egolink_desktop.study.file import Study


@dataclass(frozen=True)
class Standing:
    code: str
    role: Role
    done: int  # items, or clips
    total: int


def standings(study: Study, progress: Progress = unwatched) -> list[Standing]:
    clip_count = items.counts(study)["clips"]
    found = [
        Standing(
            code, "annotator", len(segments.segment_counts(study, LabelSet("annotator", code))), clip_count
        )
        for code in people.people(study, "annotator")
    ]
    for code in people.people(study, "subject"):
        progress(0, 0)
        done = attempts.finished_assignments(study, code)
        given = {each.id for each in assignments.queue(study, code)}
        found.append(Standing(code, "subject", len(done), len(given | done)))
    return found
