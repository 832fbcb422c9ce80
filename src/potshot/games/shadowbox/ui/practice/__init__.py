"""The sandbox and the lesson, which are not matches."""
