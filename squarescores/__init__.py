"""How SquareScores runs: settings, the command line and the server."""
