"""Commands that say who does what."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from egolink_desktop.cli.common import PATH, opened, print_table, show_progress, study_argument
from egolink_desktop.model.errors import UserError

if TYPE_CHECKING:
    from egolink_desktop.model.protocol import Protocol
    from egolink_desktop.study.file import Study

_PEOPLE = click.IntRange(1, 999)


def _print_forecast(study: "Study", protocol: "Protocol") -> None:
    from egolink_desktop.operations.design.forecast import forecast

    try:
        expected = forecast(study, protocol)
    except UserError as error:
        click.echo(f"warning: it cannot be assigned as it is: {error}", err=True)
        return
    click.echo(
        f"{expected.items} of {expected.pool} items; expect up to {expected.hours:.1f} hours a subject."
    )
    for each in expected.precisions:
        click.echo(
            f"{each.benchmark.name}, {each.condition}: expect an interval about {each.width * 100:.0f} points wide."
        )


@click.command()
@study_argument
@click.argument("file", metavar="[FILE.toml]", type=PATH, required=False)
@click.option("--reason", metavar="TEXT", default="", help="Why a frozen protocol is amended.")
def protocol(study_path: Path, file: Path | None, reason: str) -> None:
    """Set the study's protocol, or print it."""
    from egolink_desktop.formats.settings_files import protocol_toml, read_settings
    from egolink_desktop.model.protocol import Protocol
    from egolink_desktop.study.protocol import frozen_at, get_protocol, protocol_history, set_protocol

    with opened(study_path) as study:
        if file:
            amended = set_protocol(study, read_settings(Protocol, file), reason)
            click.echo(
                "The protocol was frozen, so this is recorded as an amendment."
                if amended
                else "The protocol is set."
            )
            _print_forecast(study, get_protocol(study))
            return
        first, *amendments = protocol_history(study)
        if frozen := frozen_at(study):
            click.echo(f"# Frozen at {frozen} with the hash {first.protocol.hash}")
        for each in amendments:
            click.echo(f"# Amended at {each.at} to {each.protocol.hash} {' '.join(each.reason.split())}")
        click.echo(protocol_toml(get_protocol(study)))


@click.command()
@study_argument
@click.option(
    "--subjects", metavar="N", type=_PEOPLE, help="Deal items to S01...; by default, as in the protocol."
)
@click.option("--annotators", metavar="N", type=_PEOPLE, help="Deal clips to A01... instead.")
@click.option("--raters", metavar="K", type=_PEOPLE, help="How many people get each.")
@click.option("--items", metavar="M", type=click.IntRange(1, 1_000_000), help="How many to deal.")
@click.option("--seed", metavar="S", type=int)
@click.option(
    "--overlap", metavar="SHARE", type=float, default=1.0, help="The share of clips that K annotators get."
)
@click.option(
    "--drop-out", "drop_outs", metavar="ID", multiple=True, help="Deal this subject's unfinished items again."
)
@click.option(
    "--to", metavar="ID", multiple=True, help="Who takes the items that lack responses; may be new."
)
def assign(
    study_path: Path,
    subjects: int | None,
    annotators: int | None,
    raters: int | None,
    items: int | None,
    seed: int | None,
    overlap: float,
    drop_outs: tuple[str, ...],
    to: tuple[str, ...],
) -> None:
    """Deal items to subjects, or clips to annotators."""
    from egolink_desktop.operations.design import annotator_queues, subject_queues

    if sum(map(bool, (subjects, annotators, drop_outs or to))) > 1:
        raise UserError("give one of --subjects, --annotators and --drop-out at a time")
    with opened(study_path) as study:
        if annotators:
            clips = annotator_queues.deal_clips(study, annotators, raters or 1, items, overlap, seed or 0)
            print_table([(code, f"{len(queue)} clips") for code, queue in clips.items()])
            return
        if drop_outs or to:
            queues = subject_queues.deal_again(study, drop_outs, to)
        else:
            queues = subject_queues.assign(
                study, subject_queues.with_numbers(study, subjects, raters, items, seed), show_progress
            )
    print_table(
        [(code, f"{len(queue)} items") for code, queue in queues.items()] or [("No item lacks a subject.",)]
    )


COMMANDS = (protocol, assign)
