"""The lesson and the challenges, and how they are judged."""
