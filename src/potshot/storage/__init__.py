"""The player's files: settings, records and matches."""
