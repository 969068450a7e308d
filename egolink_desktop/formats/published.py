"""This module reads a table of published scores: benchmark, model, score and source, and perhaps a setting."""

import re
import unicodedata

from egolink_desktop.formats.cells import text
from egolink_desktop.formats.tables import SCORE_COLUMNS, Row, Table
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.published import Published

_SCORE = re.compile(r"(\d*[.,]?\d+) ?(%?)")


def is_published(table: Table) -> bool:
    is_of_items = any(map(table.has, ("question", "answer", "vid")))
    is_of_items |= table.has("id") and not table.has("source")
    return table.has("model") and any(map(table.has, SCORE_COLUMNS)) and not is_of_items


def _score(row: Row) -> tuple[float, bool]:
    """Return the number, and whether it has a percent sign."""
    column = next((each for each in SCORE_COLUMNS if each in row.cells), "score")
    written = text(row, column, required=True)
    found = _SCORE.fullmatch(unicodedata.normalize("NFKC", written))
    if not found or (number := float(found[1].replace(",", "."))) > 100:
        raise UserError("score is “{value}”, not a percentage or a rate from 0 to 1", value=written)
    return number, bool(found[2]) or "%" in column


def read_published(table: Table) -> list[Published]:
    """Read the scores. Those without a percent sign must be all rates or all percentages."""
    table.require("benchmark", "source")
    bare = [number for number, has_sign in table.each(_score) if not has_sign]
    are_percent = any(number > 1 for number in bare)

    def read(row: Row) -> Published:
        number, has_sign = _score(row)
        if are_percent and not has_sign and 0 < number <= 1:
            raise UserError(
                "score is {value}, among percentages; write every score with % or as a rate", value=number
            )
        benchmark, model, source = (
            text(row, each, required=True) for each in ("benchmark", "model", "source")
        )
        rate = round(number / 100, 10) if has_sign or are_percent else number
        return Published(benchmark, model, rate, source, text(row, "setting"))

    return table.each(read)
