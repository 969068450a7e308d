"""Private. The subject's screens. Nothing here reads a key, a label or a score."""
