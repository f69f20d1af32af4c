"""Exact odds, best play, review and simulation. It asks the engine, and knows no rule itself."""
