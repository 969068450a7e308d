"""This module plays the customer that models faced: a language model acts, is checked, and summarises the turn."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import partial

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.events import DialogueLine, LanguageModelLine
from egolink_desktop.model.items import Task
from egolink_desktop.model.resources import RESOURCES
from egolink_desktop.track2.dialogue.customers import GREETING, turn_after
from egolink_desktop.track2.dialogue.endpoint import Endpoint, ServerError, refusal

STOP = "STOP"
_KIT_NAMES = {
    "act": "USER_TEXT_ONLY_PROMPT_EASY",
    "check": "USER_CONTRADICTION_CHECK_PROMPT",
    "summarise": "USER_TURN_SUMMARY_PROMPT",
}
_CRITERIA = ("role_consistency", "instruction_following", "resilience", "contextual_robustness")


class LanguageModel:
    """A model plays this customer. It keeps no state: the summary travels in the line that it returns."""

    def __init__(self, task: Task, kit_prompts: Mapping[str, str], endpoint: Endpoint) -> None:
        self._task, self._endpoint = task, endpoint
        from_kit = {part: kit_prompts[name] for part, name in _KIT_NAMES.items() if kit_prompts.get(name)}
        self._prompts = tomllib.loads((RESOURCES / "prompts/customer.toml").read_text("utf-8")) | from_kit
        self._sources = {part: "kit" if part in from_kit else "own" for part in _KIT_NAMES}

    def speak(self, messages: Sequence[DialogueLine]) -> LanguageModelLine:
        try:
            return self._speak(messages)
        except ServerError as error:
            # A subject reads this, and a server may quote the request that it refuses.
            secret = f"{self._task.instruction} {self._task.scene}"
            if error.status and _word_triples(secret) & _word_triples(error.said):
                raise refusal(error.status) from None
            raise

    def _speak(self, messages: Sequence[DialogueLine]) -> LanguageModelLine:
        turn = turn_after(messages)
        agent = (messages[-1].text or "") if messages else GREETING
        summary = next((m.summary for m in reversed(messages) if isinstance(m, LanguageModelLine)), "")
        ask = self._endpoint.complete
        scene = self._task.scene
        act = partial(self._fill, "act", history_summary=summary, service_agent_response=agent)
        prompt = act(image_description=scene, original_user_response="", evaluation_feedback="")
        text = ask(("system", prompt), ("user", self._prompts["go_on"]))
        objection = self._objection(summary, agent, text)
        corrected = objection is not None
        if objection is not None:
            prompt = act(image_description=scene, original_user_response=text, evaluation_feedback=objection)
            text = ask(("user", prompt))
            objection = self._objection(summary, agent, text)
        if STOP not in text:
            prompt = self._fill(
                "summarise", agent_response=agent, user_response=text, previous_summary=summary or "None"
            )
            summary = f"Turn {turn} Dialogue Summary of completed steps: {ask(('user', prompt))}"
        return LanguageModelLine(
            turn,
            text,
            summary,
            stop=STOP in text,
            model=self._endpoint.model,
            prompts=self._sources,
            corrected=corrected,
            objection=objection,
        )

    def _fill(self, part: str, **fields: str) -> str:
        try:
            return str(self._prompts[part].format(user_instruction=self._task.instruction, **fields))
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise UserError(
                "The kit's prompt {name} has a field that this version cannot fill.", name=_KIT_NAMES[part]
            ) from error

    def _objection(self, summary: str, agent: str, text: str) -> str | None:
        """Return the check's suggestion if it gave any 0. An unreadable check lets the message stand."""
        sections = {
            "User Original Instruction": self._task.instruction,
            "Interaction Process": summary,
            "Service Agent Response": agent,
            "Simulated User Response": text,
        }
        case = "\n\n".join(f"[{heading}]\n{body}" for heading, body in sections.items())
        reply = self._endpoint.complete(("system", self._prompts["check"]), ("user", case), may_be_empty=True)
        try:
            verdict = json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
            failed = any(verdict["scores"].get(criterion) in (0, "0") for criterion in _CRITERIA)
        except (AttributeError, KeyError, ValueError):
            return None
        return str(verdict.get("suggestion") or "") if failed else None


def _word_triples(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return set(zip(words, words[1:], words[2:], strict=False))
