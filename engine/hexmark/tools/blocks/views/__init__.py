"""What the templates of generators, calculators, trackers and the workshop draw."""
