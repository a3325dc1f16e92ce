"""A table as a whole: starting, players, sharing, settings, dashboards and installing."""
