"""The claims about Gemel's cores and their netlists."""
