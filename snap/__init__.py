"""What SquareScores does: one Django app."""
