"""Starts, switches, backs up and restores campaigns."""

WHOLE_CAMPAIGNS = True
