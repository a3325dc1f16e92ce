"""Score sheets in CSV, TSV and xlsx. `read.read_spreadsheet` is the only way in.

`guess_roles` gives each column a role and `doubts` checks them, unless a person has given them.
Then `rows` dates the rows, `results` takes sides and winners from them, `scoring` says who won by
marks or numbers, and `games` makes the keys.
"""
