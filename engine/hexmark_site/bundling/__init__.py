"""Makes what the browser runs: scripts, styles, the Python runtime and the offline copy."""
