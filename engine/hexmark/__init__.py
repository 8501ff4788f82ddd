"""The rules engine: pure Python that runs the same in CPython and in the browser."""
