"""The laws of Shadow Box: rays, scoring, the order of play, and puzzle IDs."""
