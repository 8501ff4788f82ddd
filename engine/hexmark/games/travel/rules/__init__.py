"""Overland travel: rules T1 to T17 and their rulings."""
