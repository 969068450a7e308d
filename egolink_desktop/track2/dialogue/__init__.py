"""This package holds the turn loop of Track 2 and its customers."""
