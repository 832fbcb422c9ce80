"""How things look: used by play, the help and the miniature."""
