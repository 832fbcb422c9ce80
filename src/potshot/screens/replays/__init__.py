"""The list of saved matches, and the viewer."""
