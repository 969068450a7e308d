"""This package writes results, tables and bundles out of a study."""
