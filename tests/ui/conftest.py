import pytest

from egolink_desktop.ui.theme import apply_theme


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    qapp.setOrganizationName("egolink-tests")
    apply_theme(qapp, "dark")


@pytest.fixture
def show(qtbot):
    """Shows a widget as the active window, so that its keys work, and closes it after the test."""

    def show(widget):
        qtbot.addWidget(widget)
        widget.resize(1366, 700)
        with qtbot.waitActive(widget):
            widget.show()
            widget.activateWindow()
        return widget

    return show
