"""Finds the episodes among a game's events, and rules on them. It sees no trait or pixel, and knows no game."""
