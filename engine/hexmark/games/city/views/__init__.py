"""The city tool: its board, its panels and its exports."""
