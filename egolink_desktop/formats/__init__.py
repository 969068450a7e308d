"""Readers and writers of outside file formats."""
