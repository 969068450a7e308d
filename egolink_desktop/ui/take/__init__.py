"""The subject's screens. Nothing here reads a label, a score, or a key other than for practice."""
