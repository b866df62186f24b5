"""What a piece is."""
