"""These rules say what a subject meets next and what they may do."""
