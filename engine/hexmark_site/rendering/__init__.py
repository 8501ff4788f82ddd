"""Turns each page into its element tree, with its tables, tools, dice and links."""
