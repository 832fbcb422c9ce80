"""The home screen, and the records."""
