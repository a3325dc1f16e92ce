"""Score sheets in text files and workbooks. `read` is the only way in.

`delimited` or `workbook` gives rows of cells, and `worksheet` finds their headings. Each column has
the role that a person gave it, or else the one from `propose`, which stands unasked only if
`certainty` allows. By those roles `rows` dates the rows, `results` says who played and who won,
and `games` makes the keys.
"""
