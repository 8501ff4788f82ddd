"""The campaign's journal and its recap."""

GATHERS = True
OPERATIONS = {"view": "tool", "act": "tool", "export": "tool"}
