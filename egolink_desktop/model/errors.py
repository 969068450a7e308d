"""Text for users, kept as a template and its arguments so that the window can translate it."""

from collections.abc import Callable
from pathlib import Path


class Message:
    """A `str.format` template with arguments, which may be messages themselves.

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

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.render()!r})"


class UserError(Exception):
    """A problem that the user can put right. It is shown as one line, without a traceback."""

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.message = Message(template, **arguments)
        super().__init__(str(self.message))

    def at(self, file: Path | str, place: Message | str | None = None) -> "UserError":
        """The same error, preceded by where it was found."""
        if place is None:
            return UserError("{file}: {cause}", file=file, cause=self.message)
        return UserError("{file}, {place}: {cause}", file=file, place=place, cause=self.message)
