"""The simulation lab: thousands of players at once, in NumPy arrays with one entry for each.

The arrays walk tables that are built by asking the engine about every position and every throw.
"""
