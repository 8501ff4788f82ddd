"""Resting and marks: character sheets, recovery, and what marks buy."""
