"""Starts, switches, backs up and restores campaigns."""

OPERATIONS = {"view": "tool", "act": "tool", "export": "backups"}
