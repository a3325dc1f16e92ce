"""Score sheets that people keep themselves. `workbook` leads each through these steps:

`headings` and `columns` find what each column holds, and `rows` dates the rows. Then `named` or
`marked` reads who won, and `plays` turns that into keyed games.
"""
