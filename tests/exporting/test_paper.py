"""The table and the figure, on a study in which people lead overall and trail on the same items."""

import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest

from egolink_desktop.study.file import Study
from egolink_desktop.study.milestones import reach
from tests.samples import question, write, write_questions

ODD = "R&D_$1$ 通义 50%"
LETTERS = {"S1": "AAAAAB", "S2": "AAABAB", "S3": "AAABBA"}


@pytest.fixture
def study(organizer):
    """People have 13 of 18 on six questions. The model has 5 of those, and 6 of all 10."""
    kinds = ["emotional_perception"] * 3 + ["egocentric_intent_inference"] * 7
    asked = [question(n, question_type=kind, path=f"data/{n}/0.mp4") for n, kind in enumerate(kinds, 1)]
    organizer("import", write_questions(Path("q.jsonl"), asked))
    rows = [f"{who},q{n},{x}\n" for who, own in LETTERS.items() for n, x in enumerate(own, 1)]
    organizer.take("r.csv", "subject,id,answer\n" + "".join(rows))
    run(organizer, ODD, "AABAAAABBB")
    return organizer


def run(organizer, name, letters):
    rows = "".join(f"q{n},{x}\n" for n, x in enumerate(letters, 1))
    organizer.take(f"m{len(name)}.csv", "id,answer\n" + rows, "--model", name)


def table(organizer):
    organizer("export", "table", "t.md")
    lines = Path("t.md").read_text("utf-8").splitlines()
    return [[cell.strip() for cell in line.strip("|").split(" |")] for line in lines if line.startswith("|")]


def test_the_table_leads_with_the_same_items_and_labels_the_rest(study):
    header, _, heading, people, chance, model, other, own = table(study)
    assert header[:5] == ["", "Emotion", "Intent", "Overall", "95% interval"]
    assert heading[0] == "*Sound and picture, on the same 6 items (3 subjects)*"
    assert people[:4] == ["People", "**100.0**", "44.4", "72.2"]
    assert chance[:4] == ["Chance", "25.0", "25.0", "25.0"]
    assert model[:4] == [r"R\&D\_\$1\$ 通义 50%", "66.7", "**100.0**", "**83.3**"]
    assert model[5].startswith("−11.1 (")
    assert other[0] == "*On 10 items of their own: not comparable with the above*"
    assert own[1:4] == ["66.7", "57.1", "60.0"]
    assert "do not tell them apart" in Path("t.md").read_text("utf-8")


def test_a_model_that_shares_fewer_items_gets_people_on_just_those(study):
    run(study, "short", "AAA")
    rows = table(study)
    start = [row[0] for row in rows].index("*Sound and picture, on the same 3 items (3 subjects)*")
    assert [(row[0], row[3]) for row in rows[start + 1 : start + 4]] == [
        ("People", "**100.0**"),
        ("Chance", "25.0"),
        ("short", "**100.0**"),
    ]


def test_two_subjects_get_no_interval_in_print_and_keep_it_in_json(study):
    study("exclude", "S3", "--reason", "asleep")
    assert table(study)[3][4] == "too few for an interval"
    assert "+0.0" not in study("score").out and "too few for an interval" in study("score").out
    scores = study("score", "--json").json
    assert len(scores["comparisons"][0]["ci95"]) == len(scores["results"][0]["ci95"]) == 2


def test_the_workbook_holds_numbers_and_names_that_are_no_formula(study):
    run(study, "=1+1", "BBBBBBBBBB")
    study("export", "table", "t.xlsx")
    rows = {row[0].value: row for row in reversed(list(openpyxl.load_workbook("t.xlsx").active.rows))}
    assert (rows["People"][3].value, rows["People"][3].number_format) == (pytest.approx(13 / 18), "0.0%")
    assert (rows[ODD][3].font.bold, rows["People"][3].font.bold) == (True, False)
    assert rows["=1+1"][0].data_type == "s"


def test_latex_has_booktabs_rules_and_escaped_names(study):
    assert "XeLaTeX" in study("export", "table", "t.tex").err
    written = Path("t.tex").read_text("utf-8")
    assert r"R\&D\_\$1\$ 通义 50\% & 66.7 & \textbf{100.0} & \textbf{83.3}" in written
    assert all(f"\\{each}" in written for each in ("toprule", "midrule", "bottomrule", "caption"))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_the_demo_s_table_compiles_and_fits_a_two_column_page(egolink, finished_demo, tmp_path):
    egolink("export", finished_demo, "table", tmp_path / "t.tex")
    assert complaints(tmp_path) == []


def test_the_figure_is_one_column_wide_and_its_names_are_text(study):
    run(study, "_private", "BBBBBBBBBB")
    for suffix, mark in ((".svg", b"<?xml"), (".pdf", b"%PDF"), (".png", b"\x89PNG")):
        study("export", "figure", f"f{suffix}")
        assert Path(f"f{suffix}").read_bytes().startswith(mark)
    root = ElementTree.parse("f.svg").getroot()
    assert root.get("width") == "237.6pt"
    assert {ODD, "_private", "People", "Emotion", "Overall"} <= {each.strip() for each in root.itertext()}


def test_a_wide_and_long_table_stays_one_table_in_the_smallest_type(organizer):
    rows = "".join(f"{n},v{n}.mp4,Why {n}?,x,y,A,Temporal perception {n:02}\n" for n in range(11))
    organizer.take("b.csv", "id,video,question,option_a,option_b,answer,type\n" + rows, "--benchmark", "wide")
    organizer.take("r.csv", "subject,id,answer\n" + "".join(f"S1,{n},B\n" for n in range(11)))
    for size in range(1, 12):
        answers = "id,answer\n" + "".join(f"{n},A\n" for n in range(size))
        organizer.take(f"m{size}.csv", answers, "--model", f"Qwen2.5-VL-72B-Instruct-{size}")
    organizer("export", "table", "t.tex")
    written = Path("t.tex").read_text("utf-8")
    assert written.count(r"\caption") == 1 and r"\begin{table*}[t]\centering\scriptsize" in written
    assert "Instruct-1 left out 10 of 11 questions" in written
    if shutil.which("pdflatex"):
        assert not [each for each in complaints(Path()) if each.startswith(b"!")]


@pytest.mark.parametrize(("name", "escaped"), [("s.md", r"R\&D\_\$1\$"), ("s.tex", r"R\&D\_\$1\$ 通义 50\%")])
def test_a_plain_sheet_escapes_names_in_its_rows_and_notes(study, name, escaped):
    run(study, "<short>", "AAA")
    study("export", "scores", name)
    written = Path(name).read_text("utf-8")
    assert escaped in written and ODD not in written and "<short>" not in written


def complaints(folder):
    start = r"\documentclass[twocolumn]{article}\usepackage{booktabs}"
    write(folder / "a.tex", start + r"\begin{document}Text.\input{t}\end{document}")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "a.tex"], cwd=folder, capture_output=True)
    return re.findall(rb"(?m)^!.*|Overfull.*|Float too large.*", done.stdout)


def test_a_model_s_segments_stand_beside_annotators_on_their_clips(organizer):
    header, rows = (
        "Vid,sub_id,person,emotion,start_time,end_time\n",
        [f"{n},0,I,happy,1,2\n" for n in range(4)],
    )
    organizer.take("e3.csv", header + "".join(rows))
    organizer.take("a.csv", header + rows[0] + "1,0,I,sad,1,2\n", "--annotator", "A1")
    organizer.take("m.csv", header + "".join(rows[:2]), "--model", "M")
    assert [(row[0], row[-3], row[-1]) for row in table(organizer)[2:]] == [
        ("*Against imported labels, on the same 2 segments*", "", ""),
        ("People", "50.0", ""),
        ("M", "**100.0**", "−50.0 (too few for an interval)"),
        ("*Against imported labels, on 4 segments: not comparable with the above*", "", ""),
        ("M", "66.7", ""),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("table", "t.csv"), "must end in one of .tex, .md, .xlsx"),
        (("figure", "f.jpg"), "must end in one of .pdf, .svg, .png"),
        (("table", "t.md", "--benchmark", "track2"), "the benchmarks with scores are track1"),
        (("scores", "t.md", "--benchmark", "track1"), "only a table, a figure or"),
    ],
)
def test_a_wrong_request_is_explained(study, arguments, cause):
    assert cause in study("export", *arguments, code=2).err


def test_published_scores_are_shipped_imported_replaced_and_kept_apart(study):
    def published():
        return {each["model"]: each["score"] for each in study("score", "--json").json["published"]}

    assert published()["GXU-LIPE"] == 0.9263 and "MediaLab" not in published()
    header = "Leaderboard\nBenchmark;Model;Score;Source\n"
    study.take("p.csv", header + "EgoLink Track 1;Big <b>;93,5;A paper\ntrack1;Small;0.5%;A paper\n")
    assert (published()["Big <b>"], published()["Small"]) == (0.935, 0.005)
    assert "Big &lt;b&gt;" in study.report() and "Big" not in str(table(study))
    study.take("p.csv", header + "track1;Small;0.61;A paper\n")
    assert published()["Small"] == 0.61 and "Big <b>" not in published()
    study.take("q.csv", "ID,Benchmark,Model,Accuracy (%),Source\n1,EgoBench,Tiny,0.7,A paper\n")
    assert published()["Tiny"] == 0.007
    for rows, cause in (
        ("track1;a;0.6;x\ntrack1;b;61;x", "among percentages"),
        ("track9;a;6;x", "the benchmark is “track9”"),
        ("track1;a;160;x", "not a percentage"),
        ("track1;a;60;", "source is empty"),
        ("track1;a;60;x\ntrack1;a;61;x", "two scores"),
    ):
        assert cause in study.take("p.csv", header + rows, code=2).err
    study("sources", "--remove", "p.csv")
    assert "Small" not in published()


def test_the_flow_accounts_for_everyone(study):
    study("add", "subject", "S4", "S5")
    study("add", "annotator", "A1")
    with Study.open(Path("s.egolink")) as opened:
        for code in ("S1", "S5"):
            reach(opened, code, "consent")
    for code in ("S5", "A1", "S5"):
        study("withdraw", code)
    study("exclude", "S3", "--reason", "asleep")
    assert study("score", "--json").json["flow"] == {
        **{"enrolled": 5, "consented": 2, "withdrew": 1, "dropped_out": 0},
        **{"no_responses": 1, "excluded": 1, "analysed": 2, "pilot": 0},
    }


def test_egocross_is_never_said_to_have_sound(egolink, finished_demo, tmp_path):
    egolink("report", finished_demo, tmp_path / "r.html")
    egolink("export", finished_demo, "table", tmp_path / "t.md", "--benchmark", "egocross")
    page = re.sub(r"<[^>]+>|\s+", " ", (tmp_path / "r.html").read_text("utf-8"))
    for said in (page, egolink("score", finished_demo).out, (tmp_path / "t.md").read_text("utf-8")):
        assert "EgoCross" in said and not re.search(
            r"(?i)EgoCross[\s,(·]*(simulated people)?[\s(·]*sound", said
        )
    assert "over 24 timed responses" in page
