"""Correcting, removing and putting back one game."""
