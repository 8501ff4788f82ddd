"""What a campaign keeps of a map, and the rules that change it."""
