"""Turns the files that GMs have into tables, and reports all that it did to them."""
