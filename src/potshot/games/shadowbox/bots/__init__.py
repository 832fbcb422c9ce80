"""The solver, and the computers and advice that are built on it. All see only what the seeker sees."""
