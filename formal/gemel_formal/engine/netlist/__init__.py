"""Reads hardware as circuits, and reasons about it over time."""
