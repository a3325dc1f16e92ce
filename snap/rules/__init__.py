"""The rules of Snap and Slapjack, in pure Python with no Django."""
