"""What the marks and rest tools draw."""
