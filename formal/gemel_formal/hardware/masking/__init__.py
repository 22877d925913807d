"""What a probe or a power trace can learn from a masked core. docs/masking.md has the argument."""
