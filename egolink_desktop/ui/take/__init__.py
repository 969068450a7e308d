"""This package draws the subject's screens. It reads no label, no score, and no key other than for practice."""
