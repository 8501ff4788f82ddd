"""The gettext catalogues: finding the marked words, and reading their translations."""
