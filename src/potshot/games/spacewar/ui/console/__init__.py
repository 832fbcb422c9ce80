"""The parameter console, in which the 28 parameters are changed during play."""
