"""This package drafts questions from labelled segments."""
