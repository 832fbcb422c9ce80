"""The frame's screens, and which game's ui shows which game."""

import potshot.shell  # noqa: F401 - quietens pygame before any screen imports it
