"""This package scores the answers that count."""
