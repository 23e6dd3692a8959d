"""Reads English into the logic form, and words the form as English."""
