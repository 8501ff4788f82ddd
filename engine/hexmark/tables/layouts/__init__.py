"""The ways in which a table is laid out in cells, each turned into ordinary tables."""
