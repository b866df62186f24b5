"""Modules and cases for All Bridges Burning."""
