"""Stored sessions and games, read back with their score. Nothing here writes."""
