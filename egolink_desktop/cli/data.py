"""Commands that fill and inspect a study."""

from pathlib import Path
from typing import Any, Literal

import click

from egolink_desktop.cli.common import (
    PATH,
    benchmark_option,
    encoding_option,
    ending_with,
    expand_wildcards,
    json_option,
    opened,
    print_json,
    print_table,
    show_progress,
    study_argument,
    warn,
)


def _formats() -> list[str]:
    from egolink_desktop.formats.detect import importable

    return [f"It reads {importable()}."]


@click.command("import", cls=ending_with(_formats))
@study_argument
@click.argument("paths", metavar="PATH...", type=PATH, nargs=-1, required=True, callback=expand_wildcards)
@click.option("--media", metavar="DIR", type=PATH, help="Where the clips are; by default, beside each file.")
@click.option("--model", metavar="NAME", help="The files are this model's run.")
@click.option("--annotator", metavar="NAME", help="The segments are this annotator's, or gold.")
@click.option(
    "--skip-bad-rows", is_flag=True, help="List the rows that cannot be labels, and import the rest."
)
@encoding_option
@benchmark_option
def import_command(study_path: Path, paths: tuple[Path, ...], described: str | None, **options: Any) -> None:
    """Import benchmarks, labels, subtitles, videos, runs or responses."""
    from egolink_desktop.operations.importing.files import ImportOptions, import_files

    summary = import_files(study_path, paths, ImportOptions(**options, benchmark=described), show_progress)
    warn(summary.warnings)
    added = ", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in summary.added.items() if count)
    click.echo(f"Added {added}." if added else "Nothing new.")


@click.command()
@study_argument
@json_option
def info(study_path: Path, as_json: bool) -> None:
    """Count what a study holds."""
    from egolink_desktop.study.items import counts

    with opened(study_path) as study:
        found = counts(study)
    if as_json:
        print_json(found)
    else:
        print_table([(name.replace("_", " "), count) for name, count in found.items()])


@click.command()
@study_argument
@json_option
def check(study_path: Path, as_json: bool) -> int:
    """List problems with clips, items and keys; exit with 1 if any."""
    from egolink_desktop.operations.importing.checking import check_study

    with opened(study_path) as study:
        problems = [
            vars(problem) | {"message": str(problem.message)} for problem in check_study(study, show_progress)
        ]
    if as_json:
        print_json({"problems": problems})
    else:
        print_table([tuple(problem.values()) for problem in problems] or [("No problems.",)])
    return 1 if problems else 0


@click.command()
@study_argument
@click.argument("folder", metavar="DIR", type=PATH)
def locate(study_path: Path, folder: Path) -> None:
    """Find the study's clips again below one folder."""
    from egolink_desktop.operations.importing.checking import locate_media

    with opened(study_path) as study:
        found, missing = locate_media(study, folder)
    click.echo(f"Clips found: {found}. Still missing: {missing}.")


@click.command()
@study_argument
@click.argument("role", type=click.Choice(["subject", "annotator"]))
@click.argument("codes", metavar="ID...", nargs=-1, required=True)
def add(study_path: Path, role: Literal["subject", "annotator"], codes: tuple[str, ...]) -> None:
    """Add subjects or annotators."""
    from egolink_desktop.study.people import add_person

    with opened(study_path) as study, study.writing():
        added = [add_person(study, code, role) for code in codes]
    click.echo(f"Added {', '.join(added)}.")


COMMANDS = (import_command, info, check, locate, add)
