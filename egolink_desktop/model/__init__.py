"""This package holds the records that all others share, the rule for which answers count, and users’ errors."""
