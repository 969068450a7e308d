"""This package decides what a subject meets next and what they may do."""
