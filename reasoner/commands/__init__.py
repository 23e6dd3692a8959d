"""The terminal: commands parse, call `Reasoner` and render."""
