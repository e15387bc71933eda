"""The rules, pure: `decide` turns a command into events and `evolve` folds them into state."""
