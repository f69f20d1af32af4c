"""The menu and the games."""
