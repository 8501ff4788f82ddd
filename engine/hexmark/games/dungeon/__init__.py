"""Dungeons, made at a tap or crawled door by door."""
