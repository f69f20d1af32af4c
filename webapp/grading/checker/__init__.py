"""Checking students' programs. It needs only the standard library and the engine."""
