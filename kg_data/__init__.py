"""Small example banks, written for this project."""
