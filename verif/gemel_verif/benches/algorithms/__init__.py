"""The checks below the stream layer, in one file an algorithm.

Each has `check_step(ports, rng)`, `check_primitive(pace, cycles)`, and `GATE_LEVEL`: the few
messages for a gate-level simulation, each with its published answer or else None.
"""
