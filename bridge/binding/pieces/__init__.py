"""What a piece is, and which pieces make one unit."""
