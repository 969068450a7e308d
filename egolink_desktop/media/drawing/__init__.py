"""This package draws the clips of the demo and of the practice tasks."""
