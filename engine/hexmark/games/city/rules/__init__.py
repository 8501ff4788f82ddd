"""The city: days of Shifts on a board of district cards, and the nights between them."""
