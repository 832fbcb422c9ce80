"""Spacewar, Tank Wars and Shadow Box, brought back whole from their manuals."""

__version__ = "1.0.0"
