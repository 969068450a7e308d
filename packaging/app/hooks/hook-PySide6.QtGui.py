"""PyInstaller's own hook, less the plugins that the app never loads and the libraries that they would bring."""

import re

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

UNUSED = re.compile(r"egldevice|eglfs|evdev|gtk3|linuxfb|minimal|pdf|tuio|virtualkeyboard|vkkhr|vnc")

hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder) for source, folder in binaries if not UNUSED.search(source.rpartition("plugins")[2])
]
