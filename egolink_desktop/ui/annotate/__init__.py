"""This package is the annotator's page."""
