"""Finds the doc comments that a change made wrong."""

__version__ = "0.1.0"
