"""The score for a home dashboard."""
