"""Writes a bank out, in each of the formats."""
