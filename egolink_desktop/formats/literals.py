"""This module reads Python files as data. Nothing in them is run."""

import ast
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from egolink_desktop.formats.limits import MAX_SOURCE_BYTES, refuse_nesting
from egolink_desktop.formats.text import Reading, read_text
from egolink_desktop.model.errors import Message, UserError, found_at


def read_literals(path: Path, reading: Reading) -> dict[str, Any]:
    """Return the file's top-level assignments of literals, by name. All other statements are passed over."""
    try:
        with warnings.catch_warnings(action="ignore"):  # such as about stray backslashes in prompts
            module = ast.parse(read_text(path, reading, MAX_SOURCE_BYTES))
    except SyntaxError as error:
        line = Message("line {number}", number=error.lineno or 1)
        raise UserError("this is not valid Python ({reason})", reason=error.msg).at(path, line) from error
    except (MemoryError, RecursionError, ValueError) as error:
        raise UserError("it cannot be read as Python").at(path) from error
    found = {}
    for statement in module.body:
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            with suppress(RecursionError, TypeError, ValueError):
                value = ast.literal_eval(statement.value)
                found.update({target.id: value for target in targets if isinstance(target, ast.Name)})
    with found_at(path):
        refuse_nesting(found)
    return found
