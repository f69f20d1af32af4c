"""Guided lessons. docs/lessons.md says how to write one."""
