"""What the pages show, derived from the games. Nothing here writes."""
