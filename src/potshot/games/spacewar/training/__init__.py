"""The lesson and the challenges: prepared starts, each with a goal."""
