"""The methods of the models that were run on the study."""

from collections.abc import Sequence

from egolink_desktop.model.benchmarks import Benchmarks, is_task
from egolink_desktop.model.names import condition_name
from egolink_desktop.model.seats import TO_DO, Seat, SeatWork
from egolink_desktop.model.work import LANGUAGE_MODEL
from egolink_desktop.report.findings import Findings


def _clip(seat: Seat, *, for_task: bool) -> str:
    if seat.sends_video(for_task=for_task):
        return (
            f"a video (its own file, or a silent copy of at most {seat.size} pixels where the condition "
            f"had no sound)"
        )
    sound = "with its sound where the condition had it" if seat.sound else "without sound"
    return (
        f"{seat.frames} evenly spaced, time-stamped frames of at most {seat.size} pixels (a frame list "
        f"whole), {sound}"
    )


def _seat(name: str, seat: Seat, work: Sequence[SeatWork], benchmarks: Benchmarks) -> str:
    replies = [event.data for each in work for event in each.events if event.kind == "reply"]
    sent, written = (sum(reply["tokens"][side] for reply in replies) for side in (0, 1))
    conditions = ", ".join(
        dict.fromkeys(
            str(condition_name(benchmarks[each.benchmark], each.condition)).lower() for each in work
        )
    )
    limit = (
        f"at most {seat.max_tokens:,} tokens a reply"
        if seat.max_tokens
        else "the server’s own limit on tokens"
    )
    parts = [
        f"{name} (the model {seat.model}) took the study’s items in these conditions: {conditions}; at temperature "
        f"{seat.temperature:g}, with {limit} and no time limit."
    ]
    if any(not is_task(each.benchmark) for each in work):
        parts.append(
            f"It had a question’s clip as {_clip(seat, for_task=False)}, and the choices in a seeded order."
        )
    if tasks := [each for each in work if is_task(each.benchmark)]:
        prompt = "the kit’s prompt" if "kit_agent" in seat.prompts else "the application’s own prompt"
        parts.append(
            f"On tasks it followed the official agent loop with {prompt}, and had the people’s tools, turns and "
            f"calls, and the clip as {_clip(seat, for_task=True)}."
        )
        if any(each.condition == LANGUAGE_MODEL for each in tasks):
            parts.append(f"Its language-model customer was {seat.customer_model}.")
    counted = f", which the server counted as {sent:,} tokens in and {written:,} out" if sent else ""
    return " ".join([*parts, f"It gave {len(replies):,} replies{counted}."])


def models_run(found: Findings) -> str:
    done = {
        name: [each for each in found.seat_work if each.name == name and each.status != TO_DO]
        for name in found.seats
    }
    return " ".join(
        _seat(name, found.seats[name], work, found.benchmarks) for name, work in done.items() if work
    )


def models_prompts(found: Findings) -> str:
    return " ".join(
        f"{name}, {use.replace('_', ' ')}: “{text.strip()}”"
        for name, seat in found.seats.items()
        for use, text in seat.prompts.items()
    )
