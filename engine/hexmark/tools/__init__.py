"""What every book has. Each folder is found by being here."""
