"""This package is a zoomable timeline of lanes. It shows segments and proposes edits, but stores nothing."""
