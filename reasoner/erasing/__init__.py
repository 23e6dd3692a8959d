"""Forgetting all about someone, and erasing what was forgotten."""
