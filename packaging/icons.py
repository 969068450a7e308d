"""Add Material Design icons to `resources/icons`, by name: `python packaging/icons.py play pause`."""

import sys
from pathlib import Path

import qtawesome
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QApplication

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "icons"
SIZE, BASELINE, MARGIN = 512, 448, 36
COMMANDS = {
    QPainterPath.ElementType.MoveToElement: "M",
    QPainterPath.ElementType.LineToElement: "L",
    QPainterPath.ElementType.CurveToElement: "C",
    QPainterPath.ElementType.CurveToDataElement: " ",
}


def svg(name: str) -> str:
    outline = QPainterPath()
    outline.addText(QPointF(0, BASELINE), qtawesome.font("mdi6", SIZE), qtawesome.charmap(f"mdi6.{name}"))
    points = map(outline.elementAt, range(outline.elementCount()))
    path = "".join(f"{COMMANDS[point.type]}{point.x:.0f} {point.y:.0f}" for point in points)
    box = f"{-MARGIN} {-MARGIN} {SIZE + 2 * MARGIN} {SIZE + 2 * MARGIN}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><path d="{path}"/></svg>\n'


if __name__ == "__main__":
    app = QApplication(["icons", "-platform", "offscreen"])
    for wanted in sys.argv[1:]:
        (FOLDER / f"{wanted}.svg").write_text(svg(wanted), "utf-8", newline="\n")
