"""This package draws the work area of a subject who takes Track 2."""
