"""A table's name and time zone, and deleting it."""
