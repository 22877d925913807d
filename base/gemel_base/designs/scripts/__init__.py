"""A user's script, which says how a host drives a design. docs/scripts.md is its manual.

A script never sees a value. It is run once for each length of message, and leaves a *program*:
places, each with the moves that the host may make there. So a search can branch at every pause.
"""
