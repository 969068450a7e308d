"""Track 2's turn loop and its customers."""
