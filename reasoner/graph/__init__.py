"""Questions over graphs: links their names, and finds and ranks paths."""
