"""The window, the loop, input, drawing, widgets and sound. It knows no game."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # standard output carries only results
