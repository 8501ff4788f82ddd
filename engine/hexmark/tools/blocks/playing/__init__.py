"""What a reader does with a block, and what a campaign keeps of it."""
