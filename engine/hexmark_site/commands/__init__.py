"""The command line's commands. Each module has `register(commands)`."""
