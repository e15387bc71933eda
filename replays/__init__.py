"""Reading the past: fold, narrate, audit, export and simulate."""
