import re
import shlex
import tomllib
from pathlib import Path

import click

from egolink_desktop import cli, metrics
from egolink_desktop.formats.settings_files import checked
from egolink_desktop.model.counting import REASONS
from egolink_desktop.model.protocol import Protocol

DOCS = Path(__file__).parents[2] / "docs"


def test_every_command_and_flag_is_documented():
    lines = (DOCS / "command-line.md").read_text("utf-8").splitlines()
    for name, command in cli.egolink.commands.items():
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


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_organizers_commands_run_from_the_downloads_to_the_report(egolink, demo, tmp_path, monkeypatch):
    files, here = demo.parent / "demo-files", tmp_path / "downloads"
    here.mkdir()
    for name, download in {
        "questions.jsonl": "val_MCQ.jsonl",
        "scripted-labels.csv": "data2.csv",
        "simulated-model-answers.csv": "answers.csv",
        "data": "E3",
        "kit": "track2-kit",
        "simulated-model": "track2-kit/results/some-model",
    }.items():
        (here / download).parent.mkdir(exist_ok=True)
        (files / name).rename(here / download)
    (here / "protocol.toml").write_text(blocks("protocol.md", "toml")[0], "utf-8")
    monkeypatch.chdir(here)
    for line in "".join(blocks("organizers.md", "sh")).splitlines():
        program, *arguments = shlex.split(line)
        assert program == "egolink"
        egolink(*arguments)
    assert "some-model" in (here / "table.tex").read_text("utf-8")
    assert "some-model" in (here / "report.html").read_text("utf-8")
    assert (here / "labels.xlsx").is_file() and (here / "laptop1/study.egolink").is_file()


def test_the_protocol_page_shows_the_defaults():
    assert checked(Protocol, tomllib.loads(blocks("protocol.md", "toml")[0])) == Protocol()


def test_links_lead_somewhere():
    for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_reason_for_not_counting_is_documented_in_order():
    section = (DOCS / "scoring.md").read_text("utf-8").split("## Which answers count")[1].split("## ")[0]
    assert re.findall(r"^\| ([a-z].*?) \|", section, re.MULTILINE) == list(map(str, REASONS.values()))
