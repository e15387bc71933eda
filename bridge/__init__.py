"""The outside: the server, the command line, the page and the Foundry module."""
