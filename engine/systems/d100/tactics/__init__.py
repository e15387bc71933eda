"""The built-in tactics of a d100 combatant. They also give each declaration its defaults."""
