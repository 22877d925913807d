"""Runs compiled code and netlists on symbolic data, and decides whether two results are equal."""
