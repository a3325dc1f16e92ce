"""Score sheets that people keep themselves. `workbook` leads each through these steps:

`headings` and `columns` find what each column holds, and `rows` dates the rows. Then `named` or
`by_player` reads who won, and `games` turns that into keyed games.
"""
