"""Computers against each other, with no window."""
