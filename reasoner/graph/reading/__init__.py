"""Reads a question as ranked steps over the graph: cuts it into cues, and searches outwards."""
