"""Starts, switches, backs up and restores campaigns."""
