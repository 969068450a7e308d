"""Commands that carry work between computers, and that erase it."""

from pathlib import Path

import click

from egolink_desktop.cli.common import PATH, expand_wildcards, opened, study_argument, warn


@click.command(options_metavar="")
@study_argument
@click.argument("out", type=PATH)
@click.option("--for", "first", metavar="ID", multiple=True, required=True, help="Whose work to pack.")
@click.argument("others", metavar="--for ID...", nargs=-1)  # an option cannot take any number of values
@click.option("--no-media", is_flag=True, help="Leave the clips out.")
def pack(
    study_path: Path, out: Path, first: tuple[str, ...], others: tuple[str, ...], no_media: bool
) -> None:
    """Write a folder with some people's items and clips, for another computer."""
    from egolink_desktop.operations.design import stations

    with opened(study_path) as study:
        packed = stations.pack(study, out, [*first, *others], media=not no_media)
    warn(packed.warnings)
    click.echo(packed.path)


@click.command()
@study_argument
@click.argument("places", metavar="STATION...", type=PATH, nargs=-1, required=True, callback=expand_wildcards)
@click.option(
    "--trust", is_flag=True, help="Count responses whose deal, protocol or clip’s file is not the study’s."
)
def merge(study_path: Path, places: tuple[Path, ...], trust: bool) -> None:
    """Bring stations' work back."""
    from egolink_desktop.operations.design import stations

    with opened(study_path) as study:
        merged = stations.merge(study, places, trust=trust)
    warn(merged.warnings)
    click.echo(stations.summary(merged))
    for conflict in merged.conflicts:
        click.echo(f"conflict: {conflict}")


@click.command()
@study_argument
@click.argument("code", metavar="ID")
def withdraw(study_path: Path, code: str) -> None:
    """Erase a person and their work, from the study and its backups."""
    from egolink_desktop.operations import history

    with opened(study_path) as study:
        deleted = history.withdraw(study, code)
    for backup in deleted:
        click.echo(f"warning: {backup} could not be cleaned, and was deleted.", err=True)
    click.echo(f"Erased {code}. Stations and exports that hold their work are not changed.")


COMMANDS = (pack, merge, withdraw)
