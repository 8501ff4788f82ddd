"""What views are given, and the renderer of their templates."""
