"""What stands between a phone's connection and Django."""
