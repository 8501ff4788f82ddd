"""The engine gives the same result everywhere. The import contracts cannot see built-ins."""

import ast
from pathlib import Path

import hexmark


def test_the_engine_calls_no_built_in_that_reads_writes_or_varies():
    calls = [
        (node.func.id, f"{path}:{node.lineno}")
        for path in Path(hexmark.__path__[0]).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    ]
    assert "len" in dict(calls)
    assert [each for each in calls if each[0] in ("hash", "open", "eval", "exec", "print")] == []
