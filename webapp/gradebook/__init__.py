"""Credit for lessons, and the files that carry it to course sites."""
