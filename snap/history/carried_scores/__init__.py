"""A score carried over from paper."""
