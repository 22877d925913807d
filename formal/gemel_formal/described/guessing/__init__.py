"""Guesses a description for `gemel-dv init`, from names, structure and short trial runs.

Nothing else guesses, and this only writes its guesses down. None of it is trusted.
"""
