"""Reads a source file for what it does and what it imports. Comments, docstrings and line ends are left out."""

import ast
import hashlib
import re
from pathlib import Path
from typing import NamedTuple

_C_TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\\n])*")|/\*.*?\*/|//[^\n]*""", re.DOTALL)
_TEXT_OR_COMMENT = re.compile(
    r'''(""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\# *cython:)|\#[^\n]*''', re.DOTALL
)
# Under `cdef extern`, such a string is C code.
_DOCSTRING = re.compile(r'''(cdef extern[^\n]*\s*""".*?""")|^ *""".*?""" *$''', re.DOTALL | re.MULTILINE)
_CYTHON_IMPORT = re.compile(r"^ *(?:from +([\w.]+) +)?c?import +(\([^)]*|[^\n]*)", re.MULTILINE)
_HEADER = re.compile(r'''(?:cdef extern from|\#include) +"([^"]+)"''')


class Source(NamedTuple):
    code: str  # its digest
    imports: list[str]  # dotted names, which may be relative, and may end in a name that is no module's
    headers: list[str]


def read_source(path: Path, without_tables: bool = False) -> Source:
    """`without_tables` also leaves out a Python file's constant dictionaries."""
    if path.suffix == ".py":
        return _python(ast.parse(path.read_bytes(), path), without_tables)
    if path.suffix not in (".pyx", ".pxd", ".h"):  # a user's compiled module
        return Source(_digest(path.read_bytes().hex()), [], [])
    text = path.read_text(encoding="utf-8")
    for remarks in (_C_TEXT_OR_COMMENT,) if path.suffix == ".h" else (_TEXT_OR_COMMENT, _DOCSTRING):
        text = remarks.sub(lambda found: found[1] or "", text)
    imports = [
        f"{module}.{name.split()[0]}" if module else name.split()[0]
        for module, names in _CYTHON_IMPORT.findall(text)
        for name in names.lstrip("(").split(",")
        if name.strip()
    ]
    lines = (" ".join(line.split()) if path.suffix == ".h" else line.rstrip() for line in text.splitlines())
    return Source(_digest("\n".join(filter(None, lines))), imports, _HEADER.findall(text))


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def _python(tree: ast.Module, without_tables: bool) -> Source:
    if without_tables:
        tree.body = [node for node in tree.body if not isinstance(getattr(node, "value", None), ast.Dict)]
    imports = []
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        match node:
            case ast.Import(names=names):
                imports += [alias.name for alias in names]
            case ast.ImportFrom(module=module, names=names, level=level):
                imports += ["." * level + ".".join(filter(None, (module, alias.name))) for alias in names]
            case ast.Module(body=body) | ast.ClassDef(body=body) | ast.FunctionDef(body=body):
                body[:] = [each for each in body if not _is_remark(each)]
        nodes += ast.iter_child_nodes(node)
    return Source(_digest(ast.dump(tree)), imports, [])


def _is_remark(statement: ast.stmt) -> bool:
    """A docstring, or imports for the type checker."""
    match statement:
        case ast.Expr(value=ast.Constant()) | ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]):
            return True
    return False
