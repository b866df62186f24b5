"""All Bridges Burning: Attack and Coordinate."""
