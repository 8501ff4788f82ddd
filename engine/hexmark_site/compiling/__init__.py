"""Makes the rulebook of the pages that may be published, and adds those that every site has."""
