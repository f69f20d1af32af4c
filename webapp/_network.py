"""This computer's network addresses."""
