"""From a position to a table."""
