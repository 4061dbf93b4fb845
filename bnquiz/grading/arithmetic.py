"""Working out one typed expression. Everything is a float, so no power can hang."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from bnquiz.language import Problem
from bnquiz.syntax import parse_expression

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "abs": abs,
    "ceil": math.ceil,
    "floor": math.floor,
}
_CONSTANTS = {"pi": math.pi, "e": math.e}
_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?"
_IMPLIED_PRODUCT = re.compile(r"((?<![\w.])[\d.]+|\))\s*(?=\(|sqrt|pi)")


def evaluate(text: str) -> float:
    """The value of lower-case ASCII arithmetic, or a Problem that says why it has none."""
    try:
        tree = parse_expression(_as_python(text))
        value, in_base_ten = _value(tree, math.log), _value(tree, math.log10)
    except ZeroDivisionError:
        raise Problem("That divides by zero.", "这个式子除以了零。") from None
    except OverflowError:
        value = in_base_ten = math.inf
    except (SyntaxError, RecursionError, MemoryError):
        raise _unreadable() from None
    except ValueError:
        raise Problem("That has no real value.", "这个式子没有实数值。") from None
    if not math.isfinite(value):
        raise Problem("That number is too large.", "这个数太大了。")
    if not math.isclose(value, in_base_ten):
        raise Problem(
            "log could be to base e or 10. Write ln or log10.",
            "log 的底可能是 e 也可能是 10，请写 ln 或 log10。",
        )
    return value


def is_rounding(given: float, exact: float, noise: float = 1e-9) -> bool:
    """Whether `exact`, give or take that share of it, rounds to `given` at some decimal place."""
    gap = abs(given - exact) - noise * abs(exact)
    if given == 0:  # or else everything would round to 0, at some place
        return gap <= 0.5
    return any(
        gap <= 10.0**-places / 2 and math.isclose(round(given, places), given)
        for places in range(-15, 16)
    )


def _as_python(text: str) -> str:
    if not re.fullmatch(r"[a-z\d .+\-*/^()%√_]+", text, re.ASCII):
        raise _unreadable()
    text = re.sub(r"\b(?:math|np|torch)\.", "", text)
    text = re.sub(rf"(?:√|sqrt)\s*({_NUMBER})", r"sqrt(\1)", text).replace("√", "sqrt")
    text = re.sub(r"\bln ?([\d.]+)$", r"ln(\1)", text)
    text = re.sub(rf"({_NUMBER})\s*%(?!\s*[\d(])", r"(\1/100)", text)
    text = re.sub(r"(?<=[\d.)])\s*x\s*(?=[-\d.(s])", "*", text)
    text = re.sub(r"(?<![\w.])0+(?=\d)", "", text)
    if any(text[: m.start()].rstrip().endswith("/") for m in _IMPLIED_PRODUCT.finditer(text)):
        raise Problem(
            "It is unclear how much is under the division. Add brackets and *.",
            "看不出分母到哪里为止，请加上括号和 *。",
        )
    # Python would read 0x10 as hexadecimal, and warns aloud about a number that touches a word.
    text = _IMPLIED_PRODUCT.sub(r"\1*", text)
    if re.search(r"\d\.?(?!e[-+]?\d)[a-z]", text):
        raise _unreadable()
    return text.replace("^", "**").strip()


def _value(node: ast.expr, log: Callable[[float], float]) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.Name(id=name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.UnaryOp(op=op, operand=operand) if type(op) in _OPERATORS:
            return float(_OPERATORS[type(op)](_value(operand, log)))
        case ast.BinOp(op=op, left=left, right=right) if type(op) in _OPERATORS:
            return float(_OPERATORS[type(op)](_value(left, log), _value(right, log)))
        case ast.Call(func=ast.Name(id=name), args=[argument]) if name in (*_FUNCTIONS, "log"):
            return float(_FUNCTIONS.get(name, log)(_value(argument, log)))
    raise _unreadable()


def _unreadable() -> Problem:
    return Problem(
        "That is not a number or arithmetic. Write it like 0.25, 1/4, 2^3 or sqrt(2).",
        "这不是数字或算式。可以写成 0.25、1/4、2^3 或 sqrt(2)。",
    )
