"""The ways to show a checked batch. Each module's `render` gives the whole text."""
