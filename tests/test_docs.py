from pathlib import Path

import click

from egolink_desktop import metrics
from egolink_desktop.cli import egolink

DOCS = Path(__file__).parents[1] / "docs"


def test_every_command_and_flag_is_documented():
    lines = (DOCS / "command-line.md").read_text("utf-8").splitlines()
    for name, command in egolink.commands.items():
        [row] = [line for line in lines if line.startswith(f"| `{name} ")]
        flags = [option.opts[0] for option in command.params if isinstance(option, click.Option)]
        assert [flag for flag in flags if flag not in row] == []


def test_the_whole_public_api_is_documented():
    page = (DOCS / "scoring.md").read_text("utf-8")
    assert [name for name in metrics.__all__ if f"`{name}" not in page] == []


def test_the_api_example_runs(capsys):
    example = (DOCS / "scoring.md").read_text("utf-8").split("```python\n")[1].split("```")[0]
    exec(example, {})
    assert f"# {capsys.readouterr().out.strip()}" in example
