"""This module has the commands that fill and inspect a study."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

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
    progress_bar,
    study_argument,
    uncollected,
    warn,
)

if TYPE_CHECKING:
    from egolink_desktop.importing.files import ImportSummary

_ROWS_SHOWN = 20
_dry_run_option = click.option("--dry-run", is_flag=True, help="Only say what would change.")


def _print_summary(summary: "ImportSummary", dry_run: bool, otherwise: str = "Nothing new.") -> None:
    warn(summary.warnings)
    click.echo("\n".join(map(str, summary.lines(lambda kind: kind.replace("_", " ")))) or otherwise)
    for detail in (*summary.replaced(_ROWS_SHOWN), *summary.moves):
        click.echo(f"  {detail}")
    if dry_run:
        click.echo("This was a dry run: the study is as it was.")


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
@_dry_run_option
@uncollected()
def import_command(study_path: Path, paths: tuple[Path, ...], described: str | None, **options: Any) -> None:
    """Import benchmarks, labels, subtitles, videos, runs or responses."""
    from egolink_desktop.importing.files import ImportOptions, import_files

    with progress_bar("Importing") as progress:
        summary = import_files(study_path, paths, ImportOptions(**options, benchmark=described), progress)
    _print_summary(summary, options["dry_run"])


@click.command()
@study_argument
@json_option
def info(study_path: Path, as_json: bool) -> None:
    """Count what a study holds."""
    from egolink_desktop.scoring.record import study_counts

    with opened(study_path) as study:
        found = study_counts(study)
    if as_json:
        print_json(found)
    else:
        print_table([(name.replace("_", " "), count) for name, count in found.items()])


@click.command()
@study_argument
@json_option
def check(study_path: Path, as_json: bool) -> int:
    """List problems with clips, items and keys; exit with 1 if any."""
    from egolink_desktop.review.checking import check_study

    with opened(study_path) as study, progress_bar("Checking") as progress:
        problems = [
            {"kind": problem.kind, "item": problem.item, "message": str(problem.message)}
            for problem in check_study(study, progress)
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
    from egolink_desktop.review.checking import locate_media

    with opened(study_path) as study, progress_bar("Searching") as progress:
        found, missing = locate_media(study, folder, progress)
    click.echo(f"Clips found: {found}. Still missing: {missing}.")


@click.command()
@study_argument
@click.option(
    "--remove", metavar="SOURCE", help="Take out what this one gave: its number, file name or model."
)
@_dry_run_option
@json_option
def sources(study_path: Path, remove: str | None, dry_run: bool, as_json: bool) -> None:
    """List the files that were imported, or remove one."""
    from egolink_desktop.importing.files import find_source, remove_source
    from egolink_desktop.importing.source_list import list_sources

    with opened(study_path) as study:
        if remove:
            summary = remove_source(study, find_source(study, remove), dry_run=dry_run)
            _print_summary(summary, dry_run, "Removed the source.")
            return
        found = [each.source for each in list_sources(study)]
    if as_json:
        fields = ("id", "name", "sha256", "owner", "at")
        print_json({"sources": [{name: getattr(each, name) for name in fields} for each in found]})
    else:
        rows = [
            (each.id, each.name, each.owner, each.at[:16] or "unknown", each.sha256 or "unknown")
            for each in found
        ]
        print_table(rows or [("No sources.",)])


@click.command()
@study_argument
@json_option
def history(study_path: Path, as_json: bool) -> None:
    """List what was done to the study, and what that did to the scores."""
    from egolink_desktop.report.history import narrator_of
    from egolink_desktop.report.history_details import history_json
    from egolink_desktop.scoring.effects import history_of

    with opened(study_path) as study:
        with progress_bar("Scoring") as progress:
            found, narrator = history_of(study, progress), narrator_of(study)
        if as_json:
            print_json(history_json(study, found))
            return
    for entry in found:
        click.echo(f"{entry.at[:16].replace('T', ' ')}  {narrator.summary(entry)} {entry.reason}".rstrip())
        for line in (*narrator.details(entry), *narrator.effect(entry)):
            click.echo(f"    {line}")


COMMANDS = (import_command, sources, history, info, check, locate)
