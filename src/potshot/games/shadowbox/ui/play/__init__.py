"""The screens of a match: hiding, searching, the result, and watching."""
