"""This module has the command that drafts questions from emotion labels."""

from pathlib import Path

import click

from egolink_desktop.cli.common import json_option, opened, print_json, progress_bar, study_argument, warn


@click.command()
@study_argument
@click.option(
    "--seed", type=click.IntRange(0, 2**31), help="For the order of choices; by default the last one used."
)
@click.option("--accept", "accepts", is_flag=True, help="Make items of them all, unreviewed.")
@json_option
def draft(study_path: Path, seed: int | None, accepts: bool, as_json: bool) -> None:
    """Draft Track 1 questions from gold or imported emotion labels."""
    from egolink_desktop.drafting.drafts import accept
    from egolink_desktop.drafting.reviewing import drafts_with_seed

    with opened(study_path) as study, progress_bar("Drafting") as progress:
        found = drafts_with_seed(study, seed, progress)
        warn([*found.notes, *(accept(study, found.waiting) if accepts else ())])
    if as_json:
        listed = [
            {"id": each.id, "clip": each.segment.clip, "question_type": each.kind, "question": each.text}
            | {"choices": each.choices, "answer": each.choices[each.key]}
            for each in found.waiting
        ]
        print_json({"drafts": listed, "accepted": len(listed) * accepts})
    elif accepts:
        click.echo(f"Questions accepted: {len(found.waiting)}.")
    else:
        for each in found.waiting:
            choices = " | ".join(
                f"*{text}" if at == each.key else text for at, text in enumerate(each.choices)
            )
            click.echo(f"{each.segment.clip}: {each.text}  {choices}")
        click.echo(
            f"Drafts: {len(found.waiting)}. Review them under Items in the window, or take them all with --accept."
        )


COMMANDS = (draft,)
