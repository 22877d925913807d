"""The bench of gemel_subsystem, from its two buses."""
