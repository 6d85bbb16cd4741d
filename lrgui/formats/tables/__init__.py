"""Tables in: a file or pasted text → Table; a Table and a Choice of columns → points."""
