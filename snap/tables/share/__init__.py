"""A table's two links, and the television's code."""
