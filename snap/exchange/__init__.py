"""Import and export.

Every format is read into a `Log` and written from one. An import runs `read` → `preview` →
`store`; an export runs `snapshot` → `json_writer` or `csv_writer`.
"""
