"""This package stores a study in its SQLite file, and holds all the SQL.

A front end takes only the names below from it, and passes the study on to operations.
"""

from egolink_desktop.study.connection import SUFFIX, StudyLost
from egolink_desktop.study.file import Study

__all__ = ["SUFFIX", "Study", "StudyLost"]
