"""Links that show the same thing to everyone."""
