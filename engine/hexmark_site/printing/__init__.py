"""The print edition: a checked book, set as a PDF with Typst."""
