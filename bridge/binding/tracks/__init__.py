"""Which number of which track a point is on."""
