"""This package decodes video and sound, as plain calls that block."""
