"""Hosting, joining, and phones as controllers."""
