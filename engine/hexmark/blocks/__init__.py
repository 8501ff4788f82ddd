"""Generators, calculators and trackers written in Markdown.

`reading` makes a definition (`syntax`), `checking` finds its faults, and `running` or `odds` works
it out into `values`. `playing` and `workshop` hold what a reader does with it.
"""
