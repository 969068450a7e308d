"""This package follows people through a study: their progress, packs, merges, exclusions and withdrawals."""
