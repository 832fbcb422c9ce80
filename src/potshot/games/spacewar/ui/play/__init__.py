"""The screen of a match: the field, the columns beside it, and the input."""
