"""This package has models take the study as people do, through an OpenAI-compatible server. It reads no key."""
