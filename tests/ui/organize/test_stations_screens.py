from PySide6.QtCore import Qt

from egolink_desktop.study import assignments, attempts, people
from egolink_desktop.study.file import Study
from egolink_desktop.ui.organize.people import PeopleSection
from egolink_desktop.ui.organize.stations import StationsSection
from tests.ui.window_driver import choose_file, click, settle


def test_packing_twice_and_merging_shows_the_conflict(qtbot, show, demo, tmp_path):
    with Study.open(demo) as study:
        section = show(StationsSection(study))
        settle(qtbot, section)
        for folder in ("demo-S01", "demo-S01 (2)"):
            section.people.findItems("S01", Qt.MatchFlag.MatchStartsWith)[0].setCheckState(
                Qt.CheckState.Checked
            )
            click(qtbot, section, "Pack…")
            choose_file(qtbot, section, tmp_path)
            with Study.open(tmp_path / folder / demo.name) as station:
                attempts.finish(
                    station, attempts.begin(station, assignments.queue(station, "S01")[0]), "done", 1, 0
                )
        for folder in ("demo-S01", "demo-S01 (2)"):
            click(qtbot, section, "Merge…")
            choose_file(qtbot, section, tmp_path / folder / demo.name)
        assert "Conflict: S01" in section.merged.toPlainText()
        assert len(attempts.finished_attempts(study)) == 2


def test_dealing_again_and_withdrawing(qtbot, show, demo, egolink):
    egolink("assign", demo, "--subjects", 6, "--raters", 2)
    with Study.open(demo) as study:
        section = show(PeopleSection(study))
        settle(qtbot, section)

        def choose(code):
            section.table.selectRow([each[0] for each in section.table.rows].index(code))

        theirs = {each.item for each in assignments.queue(study, "S02")}
        choose("S02")
        section.takers.setText("S07")
        click(qtbot, section, "Deal their items again")
        click(qtbot, section, "Deal again")
        assert assignments.queue(study, "S02") == []
        assert {each.item for each in assignments.queue(study, "S07")} == theirs
        for answer, remains in (("Cancel", True), ("Withdraw", False)):
            choose("S07")
            click(qtbot, section, "Withdraw")
            click(qtbot, section, answer)
            assert ("S07" in people.people(study, "subject")) == remains
        section.takers.setText("S08")
        click(qtbot, section, "Fill the gaps")
        assert {each.item for each in assignments.queue(study, "S08")} == theirs
