"""Arguments and printing that commands share."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from egolink_desktop.model.errors import Message

if TYPE_CHECKING:
    from egolink_desktop.study.file import Study

PATH = click.Path(path_type=Path)
study_argument = click.argument("study_path", metavar="STUDY", type=PATH)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
encoding_option = click.option("--encoding", metavar="NAME", help="The files' text encoding, such as cp1252.")


def opened(path: Path) -> "Study":
    from egolink_desktop.study.file import Study

    return Study.open(path)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=1))


def warn(warnings: Iterable[Message]) -> None:
    for warning in warnings:
        click.echo(f"warning: {warning}", err=True)


def print_table(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo(
            "  ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        )


def show_progress(done: int, total: int) -> None:
    """A percentage that the next line of output overwrites. Ctrl+C cancels, and undoes, the work."""
    if total > 100 and done % (total // 100) == 0 and sys.stderr.isatty():
        click.echo(f"{done / total:4.0%}\r" if done + total // 100 < total else "    \r", err=True, nl=False)
