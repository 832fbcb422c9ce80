"""A match or a challenge on screen, its pause menu and its result."""
