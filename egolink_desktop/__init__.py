"""EgoLink Desktop.

The public interfaces are the `egolink` command, `open_study`, `evaluate` and `egolink_desktop.metrics`.
Every other module is private and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from egolink_desktop._notebook import evaluate, open_study

__version__ = "0.1.0"
__all__ = ["__version__", "evaluate", "open_study"]


def __getattr__(name: str) -> object:
    """They are loaded when first used, so that the command starts quickly."""
    if name in __all__:
        return getattr(import_module("egolink_desktop._notebook"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
