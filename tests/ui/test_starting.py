"""The window starts well, or says why it cannot, on computers that lack a display or our fonts."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from matplotlib import get_data_path

from egolink_desktop.study.file import Study

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 and fontconfig are Linux's")

MEASURE = """
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QApplication
from egolink_desktop.ui.theme import apply_theme
app = QApplication([])
apply_theme(app, "dark")
print(QFontMetricsF(app.font()).horizontalAdvance("\\u2019") / app.font().pixelSize())
"""


def python(*arguments, **variables):
    kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=kept | variables, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("command", ["demo", "open"])
def test_without_a_display_the_command_says_so_in_one_line(tmp_path, command, is_named):
    Study.create(path := tmp_path / "demo.egolink").close()
    with socket.socket() as deaf:  # it holds a port, and takes no connection
        deaf.bind(("127.0.0.1", 0))
        display = {"DISPLAY": f"127.0.0.1:{deaf.getsockname()[1] - 6000}"} if is_named else {}
        target = tmp_path if command == "demo" else path
        done = python("-m", "egolink_desktop", command, target, QT_QPA_PLATFORM="xcb", **display)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    # A computer that lacks X11's libraries never gets as far as trying the display.
    assert "needs a display" in line or (is_named and "system libraries" in line)


def write_font(path, family, apostrophe):
    font = TTFont(Path(get_data_path(), "fonts/ttf/DejaVuSans.ttf"))
    for record in font["name"].names:
        if record.nameID in (1, 4, 6, 16):
            record.string = family
    font["hmtx"]["quoteright"] = round(apostrophe * font["head"].unitsPerEm), 0
    font.save(path)


@pytest.mark.parametrize("has_latin", [True, False])
def test_apostrophes_are_narrow_beside_a_chinese_font(tmp_path, has_latin):
    write_font(tmp_path / "chinese.ttf", "Noto Sans CJK SC", apostrophe=1)
    if has_latin:
        write_font(tmp_path / "latin.ttf", "Plain", apostrophe=0.3)
    usual = "<alias><family>sans-serif</family><prefer><family>Plain</family></prefer></alias>"
    config = tmp_path / "fonts.conf"
    config.write_text(
        f"<fontconfig><dir>{tmp_path}</dir><cachedir>{tmp_path}/c</cachedir>{usual}</fontconfig>"
    )
    done = python("-c", MEASURE, FONTCONFIG_FILE=str(config), QT_QPA_PLATFORM="offscreen")
    assert float(done.stdout) < 0.5
