"""History: past sessions, and the ways to put them right."""
