"""Reading a list of students from a teacher's file. It stores nothing.

`files` turns bytes into rows, `layout` works out what the columns are, and `reading` gives the
students. The site and `dicehall roster` both call `reading.read`.
"""
