"""This module reads the TOML files that an organizer writes: a protocol, or a benchmark's description."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import tomli_w
from pydantic import TypeAdapter, ValidationError

from egolink_desktop.formats.limits import MAX_SOURCE_BYTES, refuse_nesting
from egolink_desktop.formats.text import Reading, read_text
from egolink_desktop.model.errors import UserError, found_at
from egolink_desktop.model.protocol import Protocol

_T = TypeVar("_T")
_UNKNOWN_FIELD = ("extra_forbidden", "unexpected_keyword_argument")


def checked(kind: type[_T], fields: Mapping[str, Any]) -> _T:
    try:
        return TypeAdapter(kind).validate_python(fields)
    except ValidationError as error:
        problems = error.errors()
        unknown = [each for each in problems if each["type"] in _UNKNOWN_FIELD]
        first = (unknown or problems)[0]
        place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        if unknown:
            raise UserError("{place} is not a setting", place=place) from error
        reason = first["msg"].removeprefix("Value error, ")
        raise UserError("{place}: {reason}", place=place, reason=reason) from error


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, Reading(), MAX_SOURCE_BYTES)
    try:
        with found_at(path):
            refuse_nesting(fields := tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise UserError("this is not valid TOML ({reason})", reason=error).at(path) from error
    return fields


def read_protocol(path: Path, onto: Protocol | None = None) -> Protocol:
    """Read a protocol. Fields that the file does not name are as in `onto`, or else have their defaults."""
    fields, kept = read_toml(path), onto.model_dump() if onto else {}
    merged = {
        part: kept.get(part, {}) | own if isinstance(own, dict) else own for part, own in fields.items()
    }
    with found_at(path):
        return checked(Protocol, kept | merged)


def protocol_toml(protocol: Protocol) -> str:
    return tomli_w.dumps(protocol.model_dump(exclude_none=True), multiline_strings=True)
