"""Puts the checked book together as a site, and serves it."""
