"""Answers the page: one desk for each kind of thing that it can mount."""
