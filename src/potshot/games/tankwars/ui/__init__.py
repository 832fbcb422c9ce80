"""The screens of Tank Wars."""
