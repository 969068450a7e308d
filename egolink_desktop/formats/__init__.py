"""Private. One module per outside format."""
