"""The settings, and changing the controls."""
