"""The play page: its board, taps, the card count, and sessions with their seats."""
