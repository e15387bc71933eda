"""Plays an encounter many times with the real engine, and counts how it goes."""
