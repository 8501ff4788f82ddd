"""The campaign's journal and its recap."""

OPERATIONS = {"view": "tool", "act": "tool", "export": "tool"}
