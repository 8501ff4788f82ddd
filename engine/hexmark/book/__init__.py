"""The compiled rulebook, and what a rule is given to play by it."""
