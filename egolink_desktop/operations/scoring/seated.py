"""What the models that were run on the study did, for the scores, the review and the methods."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from egolink_desktop.dialogue.conversation import count_turns
from egolink_desktop.model.conditions import shown_in
from egolink_desktop.model.errors import Message
from egolink_desktop.model.grouping import grouped
from egolink_desktop.model.items import ItemId
from egolink_desktop.model.names import name_of
from egolink_desktop.model.seats import TO_DO, SeatWork
from egolink_desktop.model.work import MUTED, TEXT_ONLY, Episode
from egolink_desktop.study import keys, runs
from egolink_desktop.study.file import Study
from egolink_desktop.study.seats import seat_work

MODEL_MARKS = ("model_text_alone", "model_needs_sound")


def seated_episodes(work: Iterable[SeatWork]) -> dict[str, list[Episode]]:
    """By model."""
    return {
        name: [
            Episode(each.item, each.condition, played, count_turns(played))
            for each in own
            for played in [
                tuple(event for event in each.events if event.kind in ("customer", "agent", "call"))
            ]
        ]
        for name, own in grouped(
            (each for each in work if each.status == "played"), lambda each: each.name
        ).items()
    }


def models_episodes(study: Study, work: Iterable[SeatWork]) -> dict[str, list[Episode]]:
    """Imported and run here alike."""
    imported, seated = runs.run_episodes(study), seated_episodes(work)
    return {name: imported.get(name, []) + seated.get(name, []) for name in imported | seated}


def seat_caveats(study: Study, work: Sequence[SeatWork] | None = None) -> list[Message]:
    work, dropped = seat_work(study) if work is None else work, keys.dropped_items(study)
    left = Counter(each.name for each in work if each.status == TO_DO and each.item_id not in dropped)
    deaf = Counter((each.name, each.condition) for each in work if each.lacks and each.status != TO_DO)
    return [
        *(
            Message(
                "The run of {model} is unfinished. Items still to do, which are not scored: {count}",
                model=name,
                count=count,
            )
            for name, count in left.items()
        ),
        *(
            Message(
                "{model} had no sound where people did ({condition}), so it got less than they did. Items: {count}",
                model=name,
                condition=name_of(condition),
                count=count,
            )
            for (name, condition), count in deaf.items()
        ),
    ]


def model_marks(work: Iterable[SeatWork], is_right: Callable[[SeatWork], bool]) -> set[tuple[ItemId, str]]:
    """The questions that some model answers from text alone, and those that one answers only with sound."""
    answered = (each for each in work if each.status in ("read", "unreadable") and not each.lacks)
    marks = set()
    for (_, item), own in grouped(answered, lambda each: (each.name, each.item_id)).items():
        heard, silent = (
            [is_right(each) for each in own if shown_in(each.condition).sound == side]
            for side in (True, False)
        )
        if any(each.condition == TEXT_ONLY and is_right(each) for each in own):
            marks.add((item, "model_text_alone"))
        if any(heard) and not any(silent) and any(each.condition.startswith(MUTED) for each in own):
            marks.add((item, "model_needs_sound"))
    return marks
