"""Attack, critical and fumble tables: their types, the shipped pack and the importers."""
