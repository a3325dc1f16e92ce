"""The benchmark behind `scripts/bench`. docs/speed.md gives its method."""
