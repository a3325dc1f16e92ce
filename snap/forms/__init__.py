"""Forms: what people and phones send, checked and turned into values."""
