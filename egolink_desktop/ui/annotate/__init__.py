"""Private. The annotator's page."""
