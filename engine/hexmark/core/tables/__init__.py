"""Tables: their shape, how they are read from text, and how they are rolled."""
