"""The table that papers print, as booktabs LaTeX, Markdown or a workbook."""

import io
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from egolink_desktop.formats.writing import latex_text, markdown_text

PAPER_SUFFIXES = (".tex", ".md", ".xlsx")
# In characters at LaTeX's \small: of one column, and of a page at each size of type.
_COLUMN, _PAGE = 48, {"small": 98, "footnotesize": 105, "scriptsize": 116}
_NAME_LINE, _HEADING_LINE, _MOST_ROWS = 32, 13, 34
_TYPESET = str.maketrans({"−": "$-$", "–": "--", "’": "'", "“": "``", "”": "'" * 2, '"': "'" * 2})


@dataclass(frozen=True)
class Cell:
    text: str
    rate: float | None = None  # which a workbook holds, unrounded, in place of the text
    is_best: bool = False


@dataclass(frozen=True)
class PaperTable:
    name: str
    caption: str
    columns: Sequence[str]
    blocks: Sequence[tuple[str, Sequence[Sequence[Cell]]]]  # a heading, and the rows under it
    notes: Sequence[str]


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def _tex(text: str) -> str:
    return re.sub("-(?=-)", "-{}", latex_text(" ".join(text.split()))).translate(_TYPESET)


def _stacked(lines: Sequence[str], side: str) -> str:
    joined = r"\\".join(map(_tex, lines))
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{joined}\end{{tabular}}" if len(lines) > 1 else joined


def _headings(table: PaperTable) -> list[list[str]]:
    return [textwrap.wrap(each, _HEADING_LINE, break_long_words=False) or [""] for each in table.columns]


def _widths(table: PaperTable) -> list[int]:
    """Of each column's text. Capitals and bold digits are wider than the average letter."""
    rows = [row for _, own in table.blocks for row in own]
    return [
        max(
            _width(each) + sum(map(str.isupper, each)) // 2
            for each in (*lines, *(row[place].text for row in rows))
        )
        for place, lines in enumerate(_headings(table))
    ]


def _whole_width(widths: Sequence[int]) -> int:
    return min(widths[0], _NAME_LINE) + sum(each + 2 for each in widths[1:])


def _parts(table: PaperTable) -> list[PaperTable]:
    """It goes on in further tables where it would pass the page's side or foot."""
    widths, runs = _widths(table), [[0]]
    for place in reversed(range(1, len(widths))):  # so that the overall score stays beside its interval
        if len(runs[0]) > 1 and _whole_width([widths[each] for each in (*runs[0], place)]) > max(
            _PAGE.values()
        ):
            runs.insert(0, [0])
        runs[0].insert(1, place)
    pages: list[list[tuple[str, Sequence[Sequence[Cell]]]]] = [[]]
    for heading, own in table.blocks:
        for start in range(0, len(own), _MOST_ROWS - 2):
            rows = own[start : start + _MOST_ROWS - 2]
            if sum(len(each) + 2 for _, each in pages[-1]) + len(rows) + 2 > _MOST_ROWS:
                pages.append([])
            pages[-1].append((heading, rows))
    return [
        PaperTable(
            f"{table.name} {number}" if number > 1 else table.name,
            f"{table.caption} (Continued.)" if number > 1 else table.caption,
            [table.columns[place] for place in run],
            [(heading, [[row[place] for place in run] for row in rows]) for heading, rows in blocks],
            table.notes if number == len(pages) * len(runs) else (),
        )
        for number, (blocks, run) in enumerate(product(pages, runs), 1)
    ]


def _latex_table(table: PaperTable) -> str:
    """It takes both of a page's columns if one is too narrow."""
    headings, widths = _headings(table), _widths(table)
    width = max(_whole_width(widths), *(_width(heading) for heading, _ in table.blocks))
    size = next((size for size, room in _PAGE.items() if width <= room), "scriptsize")
    kind = "table*" if width > _COLUMN else "table"
    # A long name is wrapped by LaTeX, which knows where Chinese may break.
    first = "l" if widths[0] <= _NAME_LINE else f"p{{{_NAME_LINE // 2}em}}"
    lines = [
        rf"\begin{{{kind}}}[t]",
        rf"\centering\{size}",
        r"\setlength{\tabcolsep}{4pt}",
        rf"\caption{{{_tex(table.caption)}}}",
        rf"\label{{tab:{re.sub('[^a-z0-9]+', '-', table.name.lower())}}}\smallskip",
        rf"\begin{{tabular}}{{{first}{'r' * (len(headings) - 1)}}}",
        r"\toprule",
        " & ".join(_stacked(each, "r") for each in headings) + r" \\",
    ]
    for heading, own in table.blocks:
        lines += [r"\midrule", rf"\multicolumn{{{len(headings)}}}{{l}}{{\emph{{{_tex(heading)}}}}} \\"]
        for row in own:
            cells = [rf"\textbf{{{_tex(each.text)}}}" if each.is_best else _tex(each.text) for each in row]
            lines.append(r"\raggedright " * (first != "l") + " & ".join(cells) + r" \\")
    lines += [r"\bottomrule", r"\end{tabular}"]
    if table.notes:
        lines.append(rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize {_tex(' '.join(table.notes))}}}")
    return "\n".join([*lines, rf"\end{{{kind}}}", ""])


def _latex(tables: Sequence[PaperTable]) -> bytes:
    body = "\n".join(_latex_table(part) for table in tables for part in _parts(table))
    needs = (
        ""
        if body.isascii()
        else "% For names in Chinese, add \\usepackage{xeCJK} and compile with XeLaTeX.\n"
    )
    return f"% Needs \\usepackage{{booktabs}}.\n{needs}{body}".encode()


def _markdown(tables: Sequence[PaperTable]) -> bytes:
    def plain(text: str) -> str:
        return markdown_text(" ".join(text.split()))

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    parts = []
    for table in tables:
        numbers = len(table.columns) - 1
        lines = [line(map(plain, table.columns)), line([":--", *["--:"] * numbers])]
        for heading, rows in table.blocks:
            lines.append(line([f"*{plain(heading)}*", *[""] * numbers]))
            lines += [
                line(f"**{plain(c.text)}**" if c.is_best else plain(c.text) for c in row) for row in rows
            ]
        parts += [plain(table.caption), "\n".join(lines), *map(plain, table.notes)]
    return ("\n\n".join(parts) + "\n").encode()


def _workbook(tables: Sequence[PaperTable]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    del book[book.sheetnames[0]]
    for table in tables:
        page = book.create_sheet(re.sub(r"\W", " ", table.name)[:28])
        rows: list[Sequence[Cell]] = [
            [Cell(table.caption)],
            [Cell(each, is_best=True) for each in table.columns],
        ]
        for heading, own in table.blocks:
            rows += [[Cell(heading)], *own]
        for number, row in enumerate([*rows, [], *([Cell(note)] for note in table.notes)], 1):
            for place, each in enumerate(row, 1):
                cell = page.cell(number, place, ILLEGAL_CHARACTERS_RE.sub(" ", each.text))
                cell.font = Font(bold=each.is_best, italic=len(row) == 1)
                cell.alignment = Alignment("right" if place > 1 else "left")
                if each.rate is None:
                    cell.data_type = "s"
                else:
                    cell.value, cell.number_format = each.rate, "0.0%"
        for place in range(len(table.columns)):
            longest = max(_width(row[place].text) for row in rows if len(row) > 1)
            page.column_dimensions[get_column_letter(place + 1)].width = min(60, longest + 3)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def paper_bytes(tables: Sequence[PaperTable], suffix: str) -> bytes:
    return dict(zip(PAPER_SUFFIXES, (_latex, _markdown, _workbook), strict=True))[suffix](tables)
