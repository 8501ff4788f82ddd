"""What any program needs: refusals, checked JSON and wording."""
