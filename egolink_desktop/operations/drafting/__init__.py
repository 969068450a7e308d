"""Making Track 1 questions from emotion labels."""
