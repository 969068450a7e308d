"""Private. The window: widgets, Qt threads and the audio sink. No SQL and no scoring."""
