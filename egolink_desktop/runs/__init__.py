"""Models take the study as people do, through an OpenAI-compatible server. Nothing here reads a key."""
