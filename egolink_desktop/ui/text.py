"""This module translates the window's text, and keeps users' text plain."""

import html
import re
from collections.abc import Iterable

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QKeySequence

from egolink_desktop.model.errors import FLAG_HINT, Message
from egolink_desktop.model.names import name_of, term_of

_KEYS = re.compile(r"(?:Ctrl|Alt)\+[A-Z][a-z]*")


def key_name(keys: str) -> str:
    """Return the keys as this system writes them. On macOS, Qt's Ctrl is ⌘."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def _translated(template: str) -> str:
    if template == FLAG_HINT:
        return ""
    return _KEYS.sub(lambda keys: key_name(keys[0]), QCoreApplication.translate("egolink", template))


def say(message: Message) -> str:
    return message.render(_translated)


def say_all(messages: Iterable[Message], separator: str = "\n\n") -> str:
    return separator.join(map(say, messages))


def say_paragraphs(*groups: Iterable[Message]) -> str:
    """Return a paragraph for each group that has messages, with a line for each message."""
    return "\n\n".join(say_all(group, "\n") for group in groups if group)


def tr(template: str, /, **arguments: object) -> str:
    """Translate window text. Write the template as a literal: translations are collected from the source."""
    return say(Message(template, **arguments))


def plain_tooltip(text: str) -> str:
    """Escape text for a tooltip, which would otherwise guess whether it holds markup."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>"


def name(word: str) -> str:
    return say(name_of(word))


def term(word: str) -> str:
    return say(term_of(word))
