"""All that gemel_accel does at its ports, and at those of its cores."""
