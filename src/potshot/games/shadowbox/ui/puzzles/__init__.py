"""The daily box and puzzle IDs."""
