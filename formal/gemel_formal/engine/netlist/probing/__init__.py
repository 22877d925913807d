"""Decides whether a probe on one wire of a masked netlist can see a secret."""
