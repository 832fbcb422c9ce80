"""Spacewar's rules. Nothing here draws, reads a clock or knows where a command came from."""
