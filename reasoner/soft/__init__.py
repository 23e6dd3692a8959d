"""Soft reasoning: retrieves artifacts, and has a language model read them."""
