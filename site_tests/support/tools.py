"""Every tool that Hexmark has, whatever a book mounts."""

from hexmark.host.catalogue import Catalogue

TOOL_NAMES = Catalogue().names
tool_named = Catalogue().tool
