"""Checking a fight from its lines alone, and telling how each roll came about."""
