"""This package holds the organizer's screens."""
