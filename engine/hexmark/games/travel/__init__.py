"""Overland travel on a hex map."""
