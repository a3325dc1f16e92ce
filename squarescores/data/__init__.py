"""Looking after the database: backups, restores and upgrades."""
