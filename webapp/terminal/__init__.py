"""The two games as console programs."""
