"""Lessons, corrections and forgetting, and what each of them changes."""
