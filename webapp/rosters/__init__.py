"""Class lists: reading a file, importing it, and matching seats to its students."""
