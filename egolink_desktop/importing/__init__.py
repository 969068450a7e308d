"""This package brings clips, items, labels and answers into a study."""
