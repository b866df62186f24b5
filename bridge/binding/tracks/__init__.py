"""Numbered tracks, and what their markers stand at."""
