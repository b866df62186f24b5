"""What the games share in listening to players: spotting words, telling talk from deeds, and amendments."""
