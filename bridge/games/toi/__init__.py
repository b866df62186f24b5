"""Tide of Iron: fire and assault."""
