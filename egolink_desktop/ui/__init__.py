"""The window: widgets, Qt threads and the audio sink. It has no SQL and does no scoring."""

# PySide inspects each module that is imported after it, which can break pydantic's own circular start-up.
import pydantic.errors  # noqa: F401
