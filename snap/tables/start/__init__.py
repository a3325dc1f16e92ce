"""The start page, which finds or makes a table."""
