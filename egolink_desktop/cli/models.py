"""This module has the command that runs a model on a study."""

from pathlib import Path
from typing import Any

import click

from egolink_desktop.cli.common import opened, progress_bar, study_argument, warn

_SETTINGS = ("clip", "frames", "size", "sound", "temperature", "max_tokens", "customer_model")


@click.command()
@study_argument
@click.option("--model", required=True, metavar="NAME", help="The model, as the server knows it.")
@click.option(
    "--base-url",
    "address",
    required=True,
    metavar="URL",
    help="An OpenAI-compatible server. Clips are sent to it.",
)
@click.option(
    "--name", default="", metavar="NAME", help="What the study calls this run, if not the model's name."
)
@click.option(
    "--condition",
    "conditions",
    multiple=True,
    metavar="C",
    help="A condition or customer, instead of the protocol's.",
)
@click.option("--benchmark", "benchmarks", multiple=True, metavar="NAME", help="Only this benchmark.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the next N items.")
@click.option(
    "--clip",
    type=click.Choice(["frames", "video"]),
    help="By default, frames for questions and video for tasks.",
)
@click.option("--frames", type=click.IntRange(1, 256), metavar="N", help="How many frames (8).")
@click.option("--size", type=click.IntRange(32, 4096), metavar="PIXELS", help="Their long side (768).")
@click.option(
    "--sound", is_flag=True, default=None, help="Send a recording too, where the condition has sound."
)
@click.option("--temperature", type=click.FloatRange(0, 2), metavar="T", help="For sampling (0).")
@click.option("--max-tokens", type=click.IntRange(1), metavar="N", help="The longest reply.")
@click.option("--workers", type=click.IntRange(1, 64), default=4, metavar="N", help="Requests at once (4).")
@click.option(
    "--timeout", type=click.FloatRange(0, 3600, min_open=True), metavar="SECONDS", help="For a request (120)."
)
@click.option("--customer-model", metavar="NAME", help="The language-model customer, if not the study's.")
@click.option("--customer-url", "customer_address", default="", metavar="URL", help="Its server, if another.")
@click.option("--dry-run", is_flag=True, help="Only count the requests.")
def run(study_path: Path, dry_run: bool, **options: Any) -> None:
    """Have a model take the study's items. Run it again to go on."""
    from egolink_desktop.runs.plan import RunOptions, plan_run
    from egolink_desktop.runs.run import run_plan
    from egolink_desktop.scoring.record import Record
    from egolink_desktop.scoring.runs import run_caveats

    settings = {name: value for name in _SETTINGS if (value := options.pop(name)) is not None}
    with opened(study_path) as study:
        plan = plan_run(study, RunOptions(settings=settings, **options))
        for line in plan.lines():
            click.echo(str(line))
        if dry_run:
            return
        with progress_bar("Running the model") as progress:
            outcome = run_plan(study, plan, progress)
        warn(run_caveats(Record(study)))
    is_unfinished = outcome.finished < outcome.wanted
    for line in outcome.lines():
        click.echo(str(line), err=is_unfinished)
    if is_unfinished:
        raise click.exceptions.Exit(1)


COMMANDS = (run,)
