"""The campaign's journal and its recap."""

WHOLE_CAMPAIGNS = True
