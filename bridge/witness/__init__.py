"""A witness that runs from a player's own install, and so trusts no code that the host serves."""
