"""Proves queries: fetches the slice that one needs, and has clingo solve it."""
