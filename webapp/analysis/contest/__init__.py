"""The Vingt-et-un strategy contest: an entry, its code, its grid, and how it is scored."""
