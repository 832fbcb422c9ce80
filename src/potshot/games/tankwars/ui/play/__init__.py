"""The screen on which a round is played."""
