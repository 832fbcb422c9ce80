"""The screens before a match: the title, the main menu and player selection."""
