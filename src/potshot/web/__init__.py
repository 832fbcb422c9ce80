"""The browser version: building its site, and what the page runs first."""
