"""The three games. None imports another."""
