"""This package helps a subject, using only what a model has too: schemas, dialogue and results."""
