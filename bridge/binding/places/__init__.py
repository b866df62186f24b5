"""Which space or hex a point is in, and where a piece comes to lie."""
