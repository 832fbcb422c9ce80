"""Choosing the players and options for a match."""
