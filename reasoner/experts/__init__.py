"""People to defer to, and the tickets that they answer."""
