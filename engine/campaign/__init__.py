"""The roster's rules: `decide` and `evolve` for characters between fights, and their numbers."""
