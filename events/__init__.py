"""The vocabulary of a fight, the dice and chain formats, and the log that stores them."""
