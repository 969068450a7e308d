"""Private. The organizer's screens."""
