"""One item for a model: all that it needs is read from the study first, so that any thread can ask it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from egolink_desktop.dialogue.conversation import Conversation
from egolink_desktop.dialogue.endpoint import Endpoint, Reply, Turn
from egolink_desktop.formats.limits import MAX_FIELD_LENGTH
from egolink_desktop.formats.replies import read_reply
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.conditions import shown_in
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.items import LETTERS, Kit, Question, Task
from egolink_desktop.model.seats import Seat, SeatWork
from egolink_desktop.model.segments import SUBTITLES, Cue
from egolink_desktop.model.work import Event, assignment
from egolink_desktop.seating.agent import history, play, reply_event
from egolink_desktop.seating.clip_parts import clip_parts, described, text_part
from egolink_desktop.sitting.item import clip_of, question_of, shuffled_order
from egolink_desktop.study.cues import get_cues
from egolink_desktop.study.file import Study
from egolink_desktop.study.items import get_task
from egolink_desktop.study.scripts import get_script

Keep = Callable[[SeatWork], object]


@dataclass(frozen=True)
class Taker:
    """A model in its seat. Like a subject's view, it is given questions and tasks, which hold no key."""

    seat: Seat
    endpoint: Endpoint
    customer: Endpoint
    kit: Kit

    def prepare(self, study: Study, work: SeatWork) -> Callable[[Keep], None]:
        given = assignment("", *work.item_id, work.condition)  # every model meets the same order
        clip = clip_of(study, given)
        if given.is_task:
            task, script = get_task(study, work.item), get_script(study, work.item)
            return lambda keep: self._serve(work, task, script, clip, keep)
        question = question_of(study, given)
        order = shuffled_order(study, given, len(question.choices))
        subtitles = [cue for cue in get_cues(study, clip.id) if cue.lane == SUBTITLES]
        return lambda keep: self._answer(work, question, order, clip, subtitles, keep)

    def _ask(self, turns: Sequence[Turn]) -> Reply:
        limit = {"max_tokens": self.seat.max_tokens} if self.seat.max_tokens else {}
        return self.endpoint.ask(turns, {"temperature": self.seat.temperature, **limit})

    def _answer(
        self,
        work: SeatWork,
        question: Question,
        order: Sequence[int],
        clip: Clip,
        subtitles: Sequence[Cue],
        keep: Keep,
    ) -> None:
        shown = clip_parts(clip, shown_in(work.condition), subtitles, self.seat, for_task=False)
        choices = [question.choices[choice] for choice in order]
        listed = "\n".join(f"{letter}. {choice}" for letter, choice in zip(LETTERS, choices, strict=False))
        parts = [
            *shown.parts,
            text_part(self.seat.prompts["question"].format(question=question.text, choices=listed).strip()),
        ]
        reply = self._ask([("user", parts if shown.parts else parts[0]["text"])])
        place = read_reply(reply.text[-MAX_FIELD_LENGTH:], choices, "letter")
        events = (Event("prompt", {"text": described(parts), "order": list(order)}), reply_event(reply))
        if place is None:
            keep(replace(work, status="unreadable", lacks=shown.lacks, events=events))
        else:
            keep(replace(work, status="read", choice=order[place], lacks=shown.lacks, events=events))

    def _serve(self, work: SeatWork, task: Task, script: Sequence[str], clip: Clip, keep: Keep) -> None:
        shown = clip_parts(clip, shown_in(work.condition), (), self.seat, for_task=True)
        events = list(work.events) or [Event("prompt", {"text": described(shown.parts)})]
        conversation = Conversation(
            task, self.kit, work.condition, events, events.extend, script=script, endpoint=self.customer
        )
        template = self.seat.prompts.get("kit_agent") or self.seat.prompts["agent"]
        try:
            prompt = template.format(
                tool_descriptions=json.dumps(conversation.schemas, indent=2, ensure_ascii=False)
            )
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise UserError(
                "The kit's prompt {name} has a field that this version cannot fill.",
                name="SERVICE_AGENT_PROMPT_BASE",
            ) from error
        play(
            conversation,
            events,
            lambda: self._ask(history(prompt, shown.parts, events)),
            lambda: keep(replace(work, events=tuple(events))),
        )
        keep(replace(work, status="played", lacks=shown.lacks, events=tuple(events)))
