"""Learning from the games: the history, the exact odds and the lab."""
