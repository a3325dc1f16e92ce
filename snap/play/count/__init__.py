"""The card count that settles a game which ends early."""
