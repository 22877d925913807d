"""Simulation of the RTL against the library."""
