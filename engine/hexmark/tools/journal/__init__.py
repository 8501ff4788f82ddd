"""The campaign's journal and its recap."""
