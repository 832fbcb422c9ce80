"""Spacewar on the screen: a vector display, with its panels, sounds and parameter console."""
