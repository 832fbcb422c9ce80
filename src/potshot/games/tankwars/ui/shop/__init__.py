"""The shop between rounds."""
