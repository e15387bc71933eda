"""Works out what each command and each step of the engine must have logged."""
