"""Guided lessons: their files, their pacing, and what students do in them."""
