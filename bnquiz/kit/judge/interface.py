"""What the starter asks for beside what a solution offers: its name, and its signature."""

import ast
import inspect
from typing import Any

from torch import nn

from bnquiz.language import Text

_MAX_LISTED = 4


def missing(name: str, source: str, starter: str) -> Text:
    en, zh = ("class", "类") if name[0].isupper() else ("function", "函数")
    found = [_spelled(definition) for definition in definitions(source)][:_MAX_LISTED]
    wanted = next((_spelled(it) for it in definitions(starter) if it.name == name), name)
    return _beside(
        f"Your code defines no {en} named {name}.",
        f"你的代码里没有名为 {name} 的{zh}。",
        found,
        wanted,
    )


def mismatch(name: str, subject: Any, source: str, starter: str) -> Text | None:
    """Why the subject cannot be called as the starter can, if it cannot."""
    wanted = next((it for it in definitions(starter) if it.name == name), None)
    if wanted is None:
        return None
    if isinstance(wanted, ast.FunctionDef):
        return _compared(name, subject, wanted.args)
    if not isinstance(subject, type):
        if not any(it.name == name for it in definitions(source)):  # such as a partial
            return None
        return _beside(
            "Your code has a function where a class is asked for.",
            "题目要求写一个类，而你写的是函数。",
            [_spelled(it) for it in definitions(source) if it.name == name],
            _spelled(wanted),
        )
    is_layer = any(ast.unparse(base).endswith("Module") for base in wanted.bases)
    if is_layer and not issubclass(subject, nn.Module):
        bases = ", ".join(base.__name__ for base in subject.__bases__)
        return _beside(
            "Your class must derive from nn.Module.",
            "你的类必须继承 nn.Module。",
            [f"class {name}({bases})"],
            f"class {name}(nn.Module)",
        )
    for method in wanted.body:
        if not isinstance(method, ast.FunctionDef) or not hasattr(subject, method.name):
            continue
        if text := _compared(f"{name}.{method.name}", getattr(subject, method.name), method.args):
            return text
    return None


def _compared(name: str, function: Any, wanted: ast.arguments) -> Text | None:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # written in C
        return None
    if _fits(signature, [argument.arg for argument in wanted.args], len(wanted.defaults)):
        return None
    bare = [it.replace(annotation=it.empty) for it in signature.parameters.values()]
    return _beside(
        "The signature is not the one that is asked for.",
        "参数列表与题目要求不符。",
        [f"{name}{inspect.Signature(bare)}"],
        f"{name}({_arguments(wanted)})",
    )


def _fits(signature: inspect.Signature, names: list[str], settings: int) -> bool:
    """Settings, which have defaults, may be left out or be given by name or by position."""
    required = names[: len(names) - settings]
    try:
        signature.bind(*required)
        signature.bind(*required, **dict.fromkeys(names[len(required) :]))
        bound = signature.bind(*names).arguments
    except TypeError:
        return False
    return all(bound.get(name) == name for name in names if name in signature.parameters)


def definitions(source: str) -> list[ast.ClassDef | ast.FunctionDef]:
    body = ast.parse(source).body
    return [it for it in body if isinstance(it, ast.ClassDef | ast.FunctionDef)]


def _spelled(definition: ast.ClassDef | ast.FunctionDef) -> str:
    if isinstance(definition, ast.FunctionDef):
        return f"def {definition.name}({_arguments(definition.args)})"
    for method in definition.body:
        if isinstance(method, ast.FunctionDef) and method.name == "__init__":
            return f"class {definition.name}({_arguments(method.args).partition(', ')[2]})"
    return f"class {definition.name}"


def _arguments(arguments: ast.arguments) -> str:
    for argument in (*arguments.args, *arguments.kwonlyargs):
        argument.annotation = None
    return ast.unparse(arguments)


def _beside(en: str, zh: str, found: list[str], wanted: str) -> Text:
    return Text(
        "\n".join([en, *(f"Found:  {it[:200]}" for it in found), f"Wanted: {wanted}"]),
        "\n".join([zh, *(f"找到：{it[:200]}" for it in found), f"要求：{wanted}"]),
    )
