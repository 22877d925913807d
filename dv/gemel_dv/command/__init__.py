"""The commands. Only this package reads flags, make variables or the environment."""
