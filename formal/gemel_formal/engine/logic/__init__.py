"""Boolean circuits, and deciding whether two of them are equal."""
