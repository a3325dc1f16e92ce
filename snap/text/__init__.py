"""Names, animals, dates and the sentences that scripts show, in the reader's language."""
