"""Modules and cases for Tide of Iron."""
