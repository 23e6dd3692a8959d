"""Reads files into drafts, and loads them into a bank."""
