"""This package helps the organizer to check a study and to correct its items and keys."""
