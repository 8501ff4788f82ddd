"""Each folder is a game, which is on in a book that mounts one of its tools."""
