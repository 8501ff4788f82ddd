"""One module a tool, each joining a chapter's rules to its view, links and exports."""
