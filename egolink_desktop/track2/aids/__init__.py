"""Help for a subject, made only from what a model has too: schemas, dialogue and results."""
