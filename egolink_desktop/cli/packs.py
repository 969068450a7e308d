"""This module has the commands that carry work between computers."""

from pathlib import Path

import click

from egolink_desktop.cli.common import (
    PATH,
    expand_wildcards,
    opened,
    progress_bar,
    study_argument,
    uncollected,
    warn,
)


@click.command(options_metavar="")
@study_argument
@click.argument("out", type=PATH)
@click.option("--for", "first", metavar="ID", multiple=True, help="Whose work to pack.")
@click.argument("others", metavar="[--for ID...]", nargs=-1)  # an option cannot take any number of values
@click.option("--no-media", is_flag=True, help="Leave the clips out.")
@click.option(
    "--each", is_flag=True, help="Write a zip to send for each person whose work is in no pack yet."
)
@click.option(
    "--app", metavar="PATH", type=PATH, help="With --each: the built app’s folder or zip, to include."
)
def pack(
    study_path: Path,
    out: Path,
    first: tuple[str, ...],
    others: tuple[str, ...],
    no_media: bool,
    each: bool,
    app: Path | None,
) -> None:
    """Write a folder with some people's items and clips, for another computer."""
    from egolink_desktop.people import packing, sending

    if (others and not first) or not (first or each) or (app and not each):
        raise click.UsageError("name people with --for, or give --each; --app goes with --each")
    with opened(study_path) as study, progress_bar("Packing") as progress:
        if each:
            written = sending.pack_each(
                study, out, [*first, *others], app, media=not no_media, progress=progress
            )
        else:
            written = [
                packing.make_pack(study, out, [*first, *others], media=not no_media, progress=progress)
            ]
    warn(dict.fromkeys(warning for packed in written for warning in packed.warnings))
    for packed in written:
        click.echo(packed.path)


@click.command()
@study_argument
@click.argument("places", metavar="PACK...", type=PATH, nargs=-1, required=True, callback=expand_wildcards)
@click.option(
    "--trust",
    is_flag=True,
    help="Count responses whose assignment, protocol or clip’s file is not the study’s.",
)
@uncollected()
def merge(study_path: Path, places: tuple[Path, ...], trust: bool) -> None:
    """Bring packs' work back."""
    from egolink_desktop.people import merging

    with opened(study_path) as study, progress_bar("Merging") as progress:
        merged = merging.merge(study, places, progress, trust=trust)
    warn(merged.warnings)
    click.echo(merging.summary(merged))
    for conflict in merged.conflicts:
        click.echo(f"conflict: {conflict}")


COMMANDS = (pack, merge)
