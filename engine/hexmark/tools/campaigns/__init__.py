"""Starts, switches, backs up and restores campaigns."""

GATHERS = True
OPERATIONS = {"view": "tool", "act": "tool", "export": "backups"}
