"""The vocabulary of the roster, whose chain lies beside the fights' in a campaign file."""
