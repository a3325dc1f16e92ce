"""A family playing an evening, on modelled phones, against the real writes and database."""
