"""Bringing outside files into a study, and checking what came in."""
