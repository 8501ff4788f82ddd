"""Modules that Pyodide and Jinja2 import as they start, and that nothing here ever calls on.

Each is shipped as a placeholder, which also leaves out whatever it would have imported.
"""

from collections.abc import Collection

_ASYNCIO = (
    "base_events graph locks protocols queues streams subprocess taskgroups threads "
    "transports base_subprocess selector_events"
)
_JINJA = "bccache compiler ext idtracking lexer meta nativetypes optimizer parser sandbox visitor"
_UNUSED = (
    *(f"asyncio.{name}" for name in _ASYNCIO.split()),
    *(
        "logging",
        "pickle",
        "selectors",
        "shutil",
        "socket",
        "ssl",
        "subprocess",
        "tempfile",
        "zipfile",
    ),
    # The templates are compiled already.
    *(f"jinja2.{name}" for name in _JINJA.split()),
)

# Its names can be imported, subclassed and called, and do nothing, nor do their methods.
PLACEHOLDER = b"""
__all__ = ()
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    idle = lambda *args, **options: None
    members = {"__init__": idle, "__getattr__": lambda self, name: idle}
    return 0 if name.isupper() else type(name, (), members)
"""


def unused_files(imported: Collection[str]) -> set[str]:
    """Never one that the engine imports by name."""
    stems = (name.replace(".", "/") for name in _UNUSED if name not in imported)
    return {f"{stem}{ending}" for stem in stems for ending in (".py", "/__init__.py")}
