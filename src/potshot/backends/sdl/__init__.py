"""The desktop: windows, drawing, input and sound through pygame-ce. Nothing else imports pygame."""

import os

from potshot.backends.sdl.pygame_check import require_pygame_ce

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # standard output carries only results
require_pygame_ce()
