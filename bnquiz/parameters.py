"""A script's parameters are its top-level literal assignments, replaced in the source itself."""

import ast
import json
from collections.abc import Collection, Iterable, Mapping
from itertools import accumulate
from typing import Any

from bnquiz.language import Problem
from bnquiz.syntax import parse, parse_expression

NOT_A_LITERAL = (ValueError, TypeError, SyntaxError, MemoryError, RecursionError)


def parameters(source: str) -> dict[str, Any]:
    return {name: ast.literal_eval(node) for name, node in _literals(source).items()}


def substitute(source: str, values: Mapping[str, Any]) -> str:
    """The source with these parameters replaced. Names that it lacks are passed over."""
    code = source.encode()  # ast counts columns in UTF-8 bytes
    starts = [0, *accumulate(map(len, code.splitlines(keepends=True)))]
    for name, node in reversed(_literals(source).items()):
        if name in values:
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
            code = code[:start] + _spell(name, values[name]).encode() + code[end:]
    return code.decode()


def configure(
    source: str, seed: int | None, overrides: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    """The source and its parameters, with --set applied, and --seed if it has a `seed`."""
    own = parameters(source)
    require_known(overrides, own)
    changes = ({"seed": seed} if seed is not None and "seed" in own else {}) | dict(overrides)
    changes = {name: _like(own[name], value) for name, value in changes.items()}
    return substitute(source, changes), own | changes


def require_known(names: Iterable[str], known: Collection[str]) -> None:
    if unknown := sorted(set(names) - set(known)):
        listed = ", ".join(known) or "-"
        raise Problem(
            f"There is no parameter {unknown[0]!r}. The parameters are: {listed}",
            f"没有参数 {unknown[0]!r}。现有参数：{listed}",
        )


def _like(model: Any, value: Any) -> Any:
    """People type [8, 12] for [8.0, 12.0], and torch would make an integer tensor of that."""
    if isinstance(model, float) and type(value) is int and abs(value) < 2**53:
        return float(value)
    if isinstance(model, list | tuple) and model and isinstance(value, list | tuple):
        last = len(model) - 1
        return type(model)(_like(model[min(i, last)], item) for i, item in enumerate(value))
    return value


def _literals(source: str) -> dict[str, ast.expr]:
    try:
        statements = parse(source).body
    except NOT_A_LITERAL:
        return {}  # running it reports the error, with its line
    found: dict[str, ast.expr] = {}
    for statement in statements:
        match statement:
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=node)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as node)
            ) if _is_literal(node):
                found.setdefault(name, node)
    return found


def _is_literal(code: ast.expr | str) -> bool:
    try:
        ast.literal_eval(parse_expression(code) if isinstance(code, str) else code)
    except NOT_A_LITERAL:
        return False
    return True


def _spell(name: str, value: Any) -> str:
    if isinstance(value, str) and value.isprintable():
        return json.dumps(value, ensure_ascii=False)  # double quotes, like the scripts
    if not _is_literal(spelled := repr(value)):
        raise Problem(
            f"{name}={spelled} cannot be written as a Python literal.",
            f"{name}={spelled} 无法写成 Python 字面量。",
        )
    return spelled
