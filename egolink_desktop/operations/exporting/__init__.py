"""Writing a study’s scores, work and labels to files."""
