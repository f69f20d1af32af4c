"""Who is playing: joining a class, changing player, and getting a seat back."""
