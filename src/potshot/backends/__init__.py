"""The code that differs from one kind of machine to another. Each back end fills in the same small interfaces."""
