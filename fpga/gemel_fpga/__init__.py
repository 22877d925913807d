"""Synthesis, board tops and bitstreams."""
