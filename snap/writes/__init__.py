"""One named function for each change, made through `snap.changes`."""
