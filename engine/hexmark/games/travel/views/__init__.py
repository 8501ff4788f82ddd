"""What the travel tool draws."""
