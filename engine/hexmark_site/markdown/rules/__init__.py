"""What markdown-it is taught of block structure, beyond CommonMark."""
