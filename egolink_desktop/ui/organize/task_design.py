"""Which tasks subjects get, and with which customer."""

from PySide6.QtWidgets import QComboBox, QWidget

from egolink_desktop.model.protocol import TaskDesign
from egolink_desktop.model.work import CUSTOMER_MODES
from egolink_desktop.study.file import Study
from egolink_desktop.study.protocol import get_protocol, set_protocol
from egolink_desktop.ui.text import name, tr
from egolink_desktop.ui.widgets import card, checkbox, label, named, row


def task_card(study: Study) -> QWidget:
    design = get_protocol(study).tasks
    customer = named(QComboBox(), tr("Customer"))
    for each in CUSTOMER_MODES:
        customer.addItem(name(each), each)
    customer.setCurrentIndex(customer.findData(design.customers[0]))
    official = checkbox(tr("Only the official 100 tasks"), checked=design.subset == "official")
    sound = checkbox(tr("Leave out tasks that Check flags"), checked=design.leave_out_flagged)

    def save() -> None:
        subset = "official" if official.isChecked() else "all"
        tasks = TaskDesign.model_validate(
            {"customers": [customer.currentData()], "subset": subset, "leave_out_flagged": sound.isChecked()}
        )
        set_protocol(study, get_protocol(study).model_copy(update={"tasks": tasks}))

    for signal in (customer.currentIndexChanged, official.toggled, sound.toggled):
        signal.connect(lambda: save())
    return card(
        label(tr("Track 2"), "heading"),
        row(label(tr("Customer")), customer, official, sound, None, spacing=14),
    )
