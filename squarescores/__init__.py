"""How SquareScores runs: settings, the command line and the server."""

DEFAULT_PORT = 8000
