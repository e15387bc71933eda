"""The clocks, one to a file."""
