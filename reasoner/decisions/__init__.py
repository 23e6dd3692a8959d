"""Repeated decisions over rows, from examples and rules, shared with people."""
