"""Who plays what, to what end."""
