"""The claims about Gemel's library."""
