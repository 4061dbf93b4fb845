"""Parsing Python, from any thread."""

import ast
import gc
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from symtable import Symbol, symtable

_parsing = threading.RLock()


def parse(source: str) -> ast.Module:
    with _undisturbed():
        return ast.parse(source)


def parse_expression(source: str) -> ast.expr:
    with _undisturbed():
        return ast.parse(source, mode="eval").body


def top_level_names(source: str) -> list[Symbol]:
    with _undisturbed():
        return symtable(source, "", "exec").get_symbols()


def rejected_line(code: str) -> int | None:
    """The line that Python rejects."""
    try:
        parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return getattr(error, "lineno", None) or 1
    return None


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Early Python 3.11 raises SystemError if a parse begins inside another (CPython issue 106905).

    Only the collector lets other code run there. Warnings are left to the run of the script.
    """
    with _parsing, warnings.catch_warnings(action="ignore"):
        collects = gc.isenabled()
        gc.disable()
        try:
            yield
        finally:
            if collects:
                gc.enable()
