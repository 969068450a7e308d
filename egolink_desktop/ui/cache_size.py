"""How much of this computer's disk prepared clips may take."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from egolink_desktop.media.cache import GIB, set_size, size_setting, used_bytes
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import button, column, label, named, row


class CacheDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Room for prepared clips"))
        self.setMinimumWidth(460)
        self.limit = named(QSpinBox(minimum=1, maximum=4000, suffix=" GiB"), tr("Room for prepared clips"))
        self.limit.setValue(size_setting())
        about = tr(
            "The clips that come next are prepared while you work, as many as fit. A GiB holds about six minutes of "
            "video. In use: {used:.1f} GiB. One GiB of the disk is always left free.",
            used=used_bytes() / GIB,
        )
        keep = button(tr("Save"), self._keep, role="primary")
        keep.setDefault(True)
        buttons = row(self.limit, None, button(tr("Cancel"), self.reject), keep)
        self.setLayout(column(label(about, wrap=True), buttons, margin=16, spacing=12))

    def _keep(self) -> None:
        set_size(self.limit.value())
        self.accept()
