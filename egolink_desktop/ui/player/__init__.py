"""Private. The player: picture, sound and transport."""
