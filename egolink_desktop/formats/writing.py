"""Tables written as CSV, JSON, xlsx, Markdown or LaTeX, with people's text kept as text."""

import csv
import io
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from egolink_desktop.formats.tables import FORMULA_LIKE
from egolink_desktop.model.errors import UserError

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
}
_LATEX |= {special: f"\\{special}" for special in "&%$#_{}"}


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    notes: Sequence[str] = ()  # printed under the table in Markdown and LaTeX

    @property
    def records(self) -> list[dict[str, object]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def _csv(sheet: Sheet) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA_LIKE.match(cell) else cell for cell in row]
        for row in (sheet.columns, *sheet.rows)
    )
    written = out.getvalue()
    # Excel takes UTF-8 for the local code page unless there is a byte-order mark.
    return written.encode("utf-8" if written.isascii() else "utf-8-sig")


def json_bytes(value: object) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=1) + "\n").encode()


def _json(sheet: Sheet) -> bytes:
    return json_bytes(sheet.records)


def workbook_bytes(*sheets: Sheet) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook(write_only=True)
    for sheet in sheets:
        page = book.create_sheet(sheet.name)
        for row in (sheet.columns, *sheet.rows):
            cells = list(row)
            for position, value in enumerate(row):
                if isinstance(value, str):
                    cell = cells[position] = WriteOnlyCell(page, ILLEGAL_CHARACTERS_RE.sub(" ", value))
                    cell.data_type = "s"
            page.append(cells)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _printed(sheet: Sheet, escape: Callable[[str], str]) -> list[list[str]]:
    def shown(cell: object) -> str:
        if isinstance(cell, float):
            return f"{cell:.4f}"
        return "" if cell is None else escape(" ".join(str(cell).split()))

    return [[shown(cell) for cell in row] for row in (sheet.columns, *sheet.rows)]


def markdown_text(text: str) -> str:
    return re.sub(r"([\\`*\[\]<>|&~$]|\b_|_\b)", r"\\\1", text)


def _markdown(sheet: Sheet) -> bytes:
    header, *rows = _printed(sheet, markdown_text)
    table = "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))
    return "".join([table, *(f"\n{note}\n" for note in sheet.notes)]).encode()


def latex_text(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in text)


def _latex(sheet: Sheet) -> bytes:
    printed = _printed(sheet, latex_text)
    header, *rows = (" & ".join(row) + r" \\" for row in printed)
    alignment = "".join(
        "r" if any(isinstance(row[position], int | float) for row in sheet.rows) else "l"
        for position in range(len(sheet.columns))
    )
    lines = (
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\hline",
        header,
        r"\hline",
        *rows,
        r"\hline",
        r"\end{tabular}",
    )
    return "\n".join([*lines, *(f"\n{latex_text(note)}" for note in sheet.notes), ""]).encode()


_WRITERS: dict[str, Callable[[Sheet], bytes]] = {
    ".csv": _csv,
    ".xlsx": workbook_bytes,
    ".json": _json,
    ".md": _markdown,
    ".tex": _latex,
}
TABLE_SUFFIXES = tuple(_WRITERS)


def table_bytes(sheet: Sheet, path: Path) -> bytes:
    """The table in the format that `path`'s suffix names."""
    if (writer := _WRITERS.get(path.suffix.lower())) is None:
        raise UserError("its name must end in one of {suffixes}", suffixes=", ".join(_WRITERS)).at(path)
    return writer(sheet)
