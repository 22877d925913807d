"""`gemel-dv` and the report: the only code that reads flags or the environment."""
