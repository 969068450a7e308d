"""Commands that say who does what."""

from pathlib import Path

import click

from egolink_desktop.cli.common import opened, print_table, study_argument

_PEOPLE = click.IntRange(1, 999)


@click.command()
@study_argument
@click.option("--annotators", metavar="N", type=_PEOPLE, required=True, help="Deal clips to A01...")
@click.option("--raters", metavar="K", type=_PEOPLE, required=True, help="How many people get each.")
@click.option("--items", metavar="M", type=click.IntRange(1), help="How many to deal; by default, all.")
@click.option(
    "--overlap", metavar="SHARE", type=float, default=1.0, help="The share of clips that K annotators get."
)
@click.option("--seed", metavar="S", type=int, default=0)
def assign(
    study_path: Path, annotators: int, raters: int, items: int | None, overlap: float, seed: int
) -> None:
    """Deal clips to annotators."""
    from egolink_desktop.operations.dealing import deal_clips

    with opened(study_path) as study:
        queues = deal_clips(study, annotators, raters, items, overlap, seed)
    print_table([(code, len(queue)) for code, queue in queues.items()])


COMMANDS = (assign,)
