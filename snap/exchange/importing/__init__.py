"""From a `Log` to a table's rows, and back out again."""
