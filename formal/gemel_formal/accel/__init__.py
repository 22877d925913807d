"""The AXI4-Lite rules of gemel_accel."""
