"""Which space or hex a point is in."""
