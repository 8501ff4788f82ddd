"""Every tool that Hexmark has, whatever a book mounts."""

from hexmark.host.catalogue import Catalogue

tool_named = Catalogue().tool
# Those that can be shared, which leaves out the ones that gather what the others have made.
TOOL_NAMES = tuple(name for name in Catalogue().names if tool_named(name).links)
