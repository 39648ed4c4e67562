"""Trains the adapter that writes fixes."""
