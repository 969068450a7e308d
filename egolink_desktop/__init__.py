"""EgoLink Desktop.

The public interfaces are the `egolink` command and `egolink_desktop.metrics`. Every other module is
private and may change in any release.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
