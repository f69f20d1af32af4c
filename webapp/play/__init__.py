"""A move from start to end: check it, ask the engine, settle, save."""
