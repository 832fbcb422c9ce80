"""What every game shares: the rules protocol, the match driver, options, and repeatable arithmetic."""
