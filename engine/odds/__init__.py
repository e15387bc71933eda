"""The exact odds of a blow, worked out from the tables by the rules that play the fight."""
