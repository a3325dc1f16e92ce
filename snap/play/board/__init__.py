"""What the play page shows."""
