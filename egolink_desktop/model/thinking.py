"""This module removes a model's thinking aloud, which some servers leave in its reply."""

import re

_THINKING = re.compile(r"<(think|thinking|reasoning)>.*?(</\1>|\Z)|\A.*?</think>", re.DOTALL | re.IGNORECASE)


def without_thinking(reply: str) -> str:
    return _THINKING.sub("", reply).strip()
