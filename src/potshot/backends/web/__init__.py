"""The browser: the same program under Pyodide. The scripts in page/ only pass things on, and hold no game logic."""
