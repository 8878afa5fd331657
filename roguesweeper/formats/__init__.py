"""Boards in the shapes in which people have them.

`catalogue` tells the format and calls its reader, which gives a `Sheet`: one symbol a cell.
`meaning` turns a sheet into a layout or a position, and `writers` goes the other way.
"""
