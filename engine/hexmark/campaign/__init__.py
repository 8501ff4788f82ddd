"""What a player keeps: the saved form, undo, backups and editions."""
