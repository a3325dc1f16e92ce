"""Opening a table from the home screen, and with no network."""
