"""This module asks how much of this computer's disk prepared clips may take."""

from PySide6.QtWidgets import QSpinBox, QWidget

from egolink_desktop.media.cache import GIB, set_size, size_setting, used_bytes
from egolink_desktop.ui.forms import Dialog, default_button
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import column, label, named, row


class CacheDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Room for prepared clips"))
        self.setMinimumWidth(460)
        self.limit = named(QSpinBox(minimum=1, maximum=4000, suffix=" GiB"), tr("Room for prepared clips"))
        self.limit.setValue(size_setting())
        about = tr(
            "The clips that come next are prepared while you work, as many as fit. A GiB holds about six minutes of "
            "video. In use: {used:.1f} GiB. One GiB of the disk is always left free.",
            used=used_bytes() / GIB,
        )
        buttons = row(self.limit, (self.cancel_and(default_button(tr("Save"), self._keep)), 1))
        self.setLayout(column(label(about, wrap=True), buttons, margin=16, spacing=12))

    def _keep(self) -> None:
        set_size(self.limit.value())
        self.accept()
