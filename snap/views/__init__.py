"""Function views, one module per topic, each with its own routes."""
