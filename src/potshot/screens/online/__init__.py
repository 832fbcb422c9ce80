"""SavedHosting, joining, and phones as controllers."""
