"""Turning what happened into scores, through the metric module."""
