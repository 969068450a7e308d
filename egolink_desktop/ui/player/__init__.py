"""The player: picture, sound and transport."""
