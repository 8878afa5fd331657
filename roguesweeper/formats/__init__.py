"""Reading and writing boards in the file formats of other programs, and as people type them.

`catalogue` detects the format and calls its reader, which gives a `Sheet`: one symbol a cell.
`meaning` turns a sheet into a layout or a position, and `writers` goes the other way.
`margins` and `spaced` decide which spaces are cells, and refuse a text that has two readings.
"""
