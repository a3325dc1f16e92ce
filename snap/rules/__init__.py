"""The rules of Snap and Slapjack. Nothing here knows of requests or the database."""
