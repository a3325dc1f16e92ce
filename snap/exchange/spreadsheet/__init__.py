"""Score sheets that people keep themselves.

A reading gives each column a role. `proposer` guesses one, `doubts` checks the guess, and a person
may give another. Then `rows` dates the rows, `reader` takes names and results from them, `judge`
says who won where only marks or numbers do, and `games` gives each game its key.
"""
