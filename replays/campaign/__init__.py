"""Keeps the roster in step with the fights, and reads their ledgers from the log."""
