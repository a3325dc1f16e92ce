"""Adding, renaming, retiring, merging and removing players."""
