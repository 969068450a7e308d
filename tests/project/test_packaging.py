import ast
import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def imported_packages():
    for source in (ROOT / "egolink_desktop").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.split(".")[0]


def test_the_declared_dependencies_are_those_that_the_source_uses():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = set(map(plain, project["dependencies"]))
    used = set(imported_packages()) - {*sys.stdlib_module_names, "egolink_desktop"}
    installed = packages_distributions()
    providers = {name: declared & set(map(plain, installed.get(name, []))) for name in used}
    assert [name for name in used if not providers[name]] == []
    assert declared == set().union(*providers.values())


@pytest.mark.skipif(not shutil.which("update-mime-database"), reason="there is no Linux desktop here")
def test_the_linux_install_script_associates_studies_and_can_be_undone(tmp_path):
    app = shutil.copytree(ROOT / "packaging/linux", tmp_path / "应用 app")
    shutil.copy(ROOT / "resources/icon.svg", app / "egolink-desktop.svg")
    data = Path(os.environ["XDG_DATA_HOME"])
    subprocess.run(["sh", app / "install.sh"], check=True)
    assert f'Exec="{app}/egolink" %f' in (data / "applications/egolink-desktop.desktop").read_text("utf-8")
    assert "application/x-egolink-study:*.egolink" in (data / "mime/globs").read_text()
    subprocess.run(["sh", app / "install.sh", "--remove"], check=True)
    assert list(data.rglob("*egolink*")) == []


HAND_OVER = """
import sys
from pathlib import Path
from PySide6.QtGui import QFileOpenEvent
from egolink_desktop.ui.app import Application, MainWindow

app = Application([])
window = MainWindow(Path(sys.argv[1]), sys.argv[3] or None)
for file in (sys.argv[2], "demo"):
    app.sendEvent(app, QFileOpenEvent(file))
print(window.study.path.stem)
window.close()
"""


@pytest.mark.parametrize(("person", "opened"), [("", "other"), ("S01", "demo")])
def test_a_study_handed_over_as_an_event_opens_unless_the_window_is_one_persons(demo, person, opened):
    other = shutil.copy(demo, demo.with_stem("other"))
    environment = {**os.environ, "XDG_CONFIG_HOME": str(demo.parent)}
    command = [sys.executable, "-c", HAND_OVER, demo, other, person]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert ran.stdout.strip() == opened, ran.stderr


def test_a_build_that_lacks_a_resource_is_stopped(tmp_path):
    require = runpy.run_path(ROOT / "packaging/app/contents.py")["require_resources"]
    resources = ROOT / "resources"
    held = [Path("egolink_desktop") / file.relative_to(ROOT) for file in resources.rglob("*")]
    require(resources, held)
    with pytest.raises(SystemExit, match=r"lack resources \(icon.svg\)"):
        require(resources, [name for name in held if name.name != "icon.svg"])
    with pytest.raises(SystemExit, match="all of them"):
        require(tmp_path, held)
