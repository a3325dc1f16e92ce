"""`Add earlier games` and `Move to another day`."""
