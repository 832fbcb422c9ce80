"""The ladder of boxes."""
