"""Works a desk through its widgets, as a subject would."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from egolink_desktop.ui.desk.fields import ChoiceField, ListField, ObjectField
from egolink_desktop.ui.desk.tools import TOOL_NAME

LEFT = Qt.MouseButton.LeftButton


def choose_tool(qtbot, desk, tool):
    tools = desk.tools.list
    [item] = [tools.item(i) for i in range(tools.count()) if tools.item(i).data(TOOL_NAME) == tool]
    tools.scrollToItem(item)
    qtbot.mouseClick(tools.viewport(), LEFT, pos=tools.visualItemRect(item).center())
    assert desk.tools.form.tool == tool
    return desk.tools.form


def fill(qtbot, field, value):
    if isinstance(field, ObjectField):
        for name, each in value.items():
            fill(qtbot, field.fields[name], each)
    elif isinstance(field, ListField):
        while len(field.rows) > len(value):
            field.remove_buttons[-1].click()
        while len(field.rows) < len(value):
            field.add_button.click()
        for row, each in zip(field.rows, value, strict=True):
            fill(qtbot, row, each)
    elif isinstance(field, ChoiceField):
        assert field.findText(str(value)) > 0, f"{value} is not offered"
        field.setCurrentText(str(value))
    else:
        field.selectAll()
        field.insert(str(value))  # simulated keys cannot type beyond ASCII


def run_tool(qtbot, desk, tool, parameters):
    form = choose_tool(qtbot, desk, tool)
    fill(qtbot, form.parameters, parameters)
    qtbot.mouseClick(form.run_button, LEFT)


def send(qtbot, desk, text):
    fill(qtbot, desk.chat.entry, text)
    qtbot.keyClick(desk.chat.entry, Qt.Key.Key_Return)


def answer(qtbot, desk, *, yes):
    [box] = [box for box in desk.findChildren(QMessageBox) if box.isVisible()]
    role = QMessageBox.ButtonRole.AcceptRole if yes else QMessageBox.ButtonRole.RejectRole
    qtbot.mouseClick(next(button for button in box.buttons() if box.buttonRole(button) == role), LEFT)


def finish(qtbot, desk, *, skip=False):
    qtbot.mouseClick(desk.skip_button if skip else desk.finish_button, LEFT)
    answer(qtbot, desk, yes=True)
