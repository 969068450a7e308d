"""The licence notices of everything that PyInstaller collected."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

HERE = Path(__file__).parent
LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)[^/]*(?<!\.py)(?<!\.pyc)$", re.IGNORECASE)


def notices(sources: Iterable[str]) -> str:
    bundled = {Path(source).resolve() for source in sources}
    sections = [
        ("EgoLink Desktop: third-party notices", _read(HERE / "notices-preface.txt")),
        (f"Python {platform.python_version()}", _python_licence()),
        *_python_packages(bundled),
        *_debian_packages(bundled),
        *((path.stem, _read(path)) for path in sorted((HERE / "licences").iterdir())),
    ]
    return "\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}\n" for title, text in sections)


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _python_licence() -> str:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return _read(Path(folder) / "LICENSE.txt")


def _python_packages(bundled: set[Path]) -> Iterator[tuple[str, str]]:
    for package in sorted(distributions(), key=lambda each: each.name.lower()):
        files = [Path(file.locate()).resolve() for file in package.files or ()]
        if bundled.intersection(files):
            texts = dict.fromkeys(_read(file) for file in files if LICENCE_FILE.match(file.name))
            yield f"{package.name} {package.version}", "\n\n".join([_summary(package), *texts])


def _summary(package: Distribution) -> str:
    fields = package.metadata
    classified = [each for each in fields.get_all("Classifier", []) if each.startswith("License ::")]
    licence = fields.get("License-Expression") or "; ".join(classified) or fields.get("License", "see below")
    links = fields.get_all("Home-page", []) + fields.get_all("Project-URL", [])
    return "\n".join([f"Licence: {licence}", *links])


def _debian_packages(bundled: set[Path]) -> Iterator[tuple[str, str]]:
    """A Linux build also takes shared libraries from the system."""
    if not shutil.which("dpkg-query"):
        return
    # dpkg knows some files under /lib and others under /usr/lib, which are one folder.
    patterns = [f"*/{path.parent.name}/{path.name}" for path in bundled if path.is_relative_to("/usr/lib")]
    found = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    for name in sorted(set(re.findall(r"^([\w.+-]+):", found, re.MULTILINE))):
        yield f"{name} (system library)", _read(Path("/usr/share/doc", name, "copyright"))
