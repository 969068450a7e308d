"""A protocol as TOML."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import ValidationError

from egolink_desktop.formats.limits import MAX_SOURCE_BYTES, refuse_nesting
from egolink_desktop.formats.text import Reading, read_text
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.protocol import Protocol


def checked_protocol(fields: Mapping[str, Any]) -> Protocol:
    try:
        return Protocol.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        if first["type"] == "extra_forbidden":
            raise UserError("{place} is not a setting of the protocol", place=place) from error
        raise UserError(
            "{place}: {reason}", place=place, reason=first["msg"].removeprefix("Value error, ")
        ) from error


def read_protocol(path: Path) -> Protocol:
    text = read_text(path, Reading(), MAX_SOURCE_BYTES)
    try:
        refuse_nesting(fields := tomllib.loads(text))
        return checked_protocol(fields)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise UserError("not valid TOML ({reason})", reason=error).at(path) from error
    except UserError as error:
        raise error.at(path) from error


def protocol_toml(protocol: Protocol) -> str:
    return tomli_w.dumps(protocol.model_dump(exclude_none=True), multiline_strings=True)
