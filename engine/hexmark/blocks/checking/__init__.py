"""What is wrong with a definition, and what it calls, found without running it."""
