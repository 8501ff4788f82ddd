"""Tables: their model, how they are read from pages and files, and how they are rolled."""
