"""Speed, as ratios within one run. Load goes only to servers that this starts on loopback."""
