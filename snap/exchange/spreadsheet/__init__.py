"""Score sheets that people keep themselves.

A reading gives each column a role and says what numbers mean. `proposer` and `meaning` guess one,
`doubts` checks the guess, and a person may give another. Then `rows` dates the rows, `reader` takes
names and results from them, `judge` says who won by marks or numbers, and `games` makes the keys.
"""
