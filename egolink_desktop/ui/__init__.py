"""This package is the window. It draws a state and passes on an act."""
