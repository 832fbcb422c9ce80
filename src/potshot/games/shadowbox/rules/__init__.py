"""The rules of Shadow Box: rays, scoring, the order of play, and puzzle IDs."""
