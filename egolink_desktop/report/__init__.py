"""Private. Results as tables and pages."""
