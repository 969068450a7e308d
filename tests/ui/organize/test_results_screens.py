from egolink_desktop.study import keys
from egolink_desktop.ui.organize.about import AboutDialog
from egolink_desktop.ui.organize.results import ResultsSection
from egolink_desktop.ui.organize.review import ReviewSection
from tests.small_study import small_study


def test_a_key_is_corrected_and_an_item_dropped_and_restored(tmp_path, show, qtbot):
    with small_study(tmp_path / "small.egolink") as study:
        screen = show(ReviewSection(study))
        qtbot.waitUntil(lambda: bool(screen.items.rows))
        assert [row[1] for row in screen.answers.rows] == [0, 2, 0, 1]
        screen.answers.selectRow(1)
        for action, state, score in (
            ("correct", "Key corrected", "66.7%"),
            ("drop", "Key corrected · Dropped", "66.7%"),
            ("restore", "Key corrected", "66.7%"),
        ):
            screen.buttons[action].click()
            qtbot.waitUntil(lambda state=state: screen.items.rows == [("EgoLink Track 1", "q4", state)])
            assert [cell[:5] for cell in screen.scores.rows[0][3:]] == ["50.0%", score]
            assert bool(keys.dropped_items(study)) == (action == "drop")
        screen.close()


def test_what_the_organizer_types_reaches_the_report(tmp_path, show, qtbot):
    with small_study(tmp_path / "small.egolink") as study:
        screen = show(ResultsSection(study))
        qtbot.waitUntil(lambda: bool(screen.table.rows))
        assert screen.minimumSizeHint().width() < 1200
        screen.keymap.actions["about"].run()
        dialog = screen.findChild(AboutDialog)
        qtbot.keyClicks(dialog.fields["pay"], "15 euros an hour")
        dialog.accept()
        screen.write_report(tmp_path / "report.html")
        qtbot.waitUntil((tmp_path / "report.html").exists)
        assert "15 euros an hour" in (tmp_path / "report.html").read_text("utf-8")
        screen.close()
