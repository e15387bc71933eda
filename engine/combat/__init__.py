"""From a declaration to its wounds: the steps that every system and clock has."""
