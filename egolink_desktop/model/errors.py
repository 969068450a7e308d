"""This module holds text for users as a template and its arguments, so that the window can translate it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import Any

FLAG_HINT = " ({advice})"


class Message:
    """This is a `str.format` template with arguments, which may be messages themselves.

    Write the template as a literal: translations are collected from the source.
    """

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.template = template
        self.arguments = arguments

    def render(self, translate: Callable[[str], str] = str) -> str:
        arguments = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.arguments.items()
        }
        return translate(self.template).format(**arguments)

    def plain(self) -> list[Any]:
        """Return the message in a form that JSON can hold, so that a stored one can still be translated."""
        return [self.template, {name: _plain(value) for name, value in self.arguments.items()}]

    @classmethod
    def from_plain(cls, plain: Sequence[Any]) -> "Message":
        template, arguments = plain
        nested = {name: cls.from_plain(value) for name, value in arguments.items() if isinstance(value, list)}
        return cls(template, **arguments | nested)

    def __str__(self) -> str:
        return self.render()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        return f"Message({self.render()!r})"


def _plain(argument: object) -> object:
    if isinstance(argument, Message):
        return argument.plain()
    return argument if isinstance(argument, int | float) else str(argument)


def flag_hint(advice: str) -> Message:
    """Return advice that names a flag, to end a message with. The window has no flags, and leaves it out."""
    return Message(FLAG_HINT, advice=advice)


def joined(parts: Sequence[Message]) -> Message:
    return reduce(lambda first, second: Message("{first}, {second}", first=first, second=second), parts)


class UserError(Exception):
    """This is a problem that the user can put right. It is shown as one line, without a traceback."""

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.message = Message(template, **arguments)
        super().__init__(str(self.message))

    def at(self, file: Path | str, place: Message | str | None = None) -> "UserError":
        """Return the same error, preceded by where it was found."""
        placed = type(self).__new__(type(self))
        vars(placed).update(vars(self))
        placed.message = (
            Message("{file}: {cause}", file=file, cause=self.message)
            if place is None
            else Message("{file}, {place}: {cause}", file=file, place=place, cause=self.message)
        )
        placed.args = (str(placed.message),)
        return placed


@contextmanager
def found_at(file: Path | str, place: Message | str | None = None) -> Iterator[None]:
    """Precede any error that the block raises by where it was found."""
    try:
        yield
    except UserError as error:
        raise error.at(file, place) from error
