"""Design verification: what the flows share, and the commands that run them."""
