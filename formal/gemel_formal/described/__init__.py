"""Proves any described design: a step, an operation or a whole message, in RTL or in C."""
