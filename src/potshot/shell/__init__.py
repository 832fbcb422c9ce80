"""What every screen is built from: drawing, input, widgets, sound and the stack of scenes. It knows no game."""
