"""This package is the world of Track 2: its tools, its dialogue and the aids on a subject’s desk."""
