"""The frame's screens, and which game's ui shows which game."""

import potshot.shell  # noqa: F401 - quietens pygame before any screen imports it
from potshot.screens.pygame_check import require_pygame_ce

require_pygame_ce()  # commands, benchmarks and environments all reach pygame through this package
