"""PyInstaller's own hook, less Qt's FFmpeg. PyAV decodes, and Qt sends sound to a device without a plugin."""

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder) for source, folder in binaries if "ffmpeg" not in source.rpartition("plugins")[2]
]
