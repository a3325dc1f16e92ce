"""What the play page's buttons store, however late, often or from how many phones they come."""
