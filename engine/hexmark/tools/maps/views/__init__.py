"""What the templates of a map draw."""
