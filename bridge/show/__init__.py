"""Positions, logs and rulings as people read them."""
