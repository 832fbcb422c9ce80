"""The screens of Shadow Box: a wooden box on a table, under a lamp."""
