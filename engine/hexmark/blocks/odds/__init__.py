"""The same steps, run along every way that chance can fall."""
