"""This module has the commands that add, list, exclude and withdraw people."""

from pathlib import Path
from typing import Literal

import click

from egolink_desktop.cli.common import json_option, opened, print_json, print_table, study_argument, warn


@click.command()
@study_argument
@click.argument("role", type=click.Choice(["subject", "annotator"]))
@click.argument("codes", metavar="ID...", nargs=-1, required=True)
def add(study_path: Path, role: Literal["subject", "annotator"], codes: tuple[str, ...]) -> None:
    """Add subjects or annotators."""
    from egolink_desktop.people.codes import add_people

    with opened(study_path) as study:
        added = add_people(study, codes, role)
    click.echo(f"Added {', '.join(added)}.")


@click.command()
@study_argument
@json_option
def people(study_path: Path, as_json: bool) -> None:
    """List everyone's state, progress and hours."""
    from egolink_desktop.people.roster import person_json, roster

    with opened(study_path) as study:
        everyone = roster(study)
    if as_json:
        print_json({"people": list(map(person_json, everyone))})
        return
    rows = [
        (
            each.code,
            each.role,
            each.wave,
            each.state,
            f"{each.done} of {each.assigned}",
            f"{each.hours:.2f}",
            " ".join(each.completion_codes),
        )
        for each in everyone
    ]
    print_table([("id", "role", "wave", "state", "done", "hours", "completion code"), *rows])


@click.command()
@study_argument
@click.argument("code", metavar="ID")
@click.option("--reason", metavar="TEXT", default="", help="The report states it.")
@click.option("--undo", is_flag=True, help="Count them again.")
def exclude(study_path: Path, code: str, reason: str, undo: bool) -> None:
    """Leave a person out of the scores."""
    from egolink_desktop.people import exclusions
    from egolink_desktop.report.history import move_text, narrator_of

    with opened(study_path) as study:
        entry = exclusions.exclude(study, code, None if undo else reason)
        click.echo(narrator_of(study).summary(entry) if entry else "Nothing changed.")
        for move in (entry and entry.moves) or ():
            click.echo(f"  {move_text(move, study.benchmarks)}")


@click.command()
@study_argument
@click.argument("code", metavar="ID")
def withdraw(study_path: Path, code: str) -> None:
    """Erase a person and their work, from the study and its backups."""
    from egolink_desktop.people import withdrawal

    with opened(study_path) as study:
        warn(withdrawal.withdraw(study, code))
    click.echo(f"Erased {code}. Packs and exports that hold their work are not changed.")


COMMANDS = (add, people, exclude, withdraw)
