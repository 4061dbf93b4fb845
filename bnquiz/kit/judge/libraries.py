"""Solutions in numpy: telling them from the others, and handing them arrays."""

import ast
from collections.abc import Collection
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor

from bnquiz.grading.report import Report
from bnquiz.kit.judge.task import Subject, Task
from bnquiz.language import Text

_VARIANCES = {"unbiased-normaliser", "biased-variance"}


def imported_by(source: str) -> set[str]:
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module or "")
    return _roots(names)


def used_by(subject: Subject) -> set[str]:
    """By the function and its helpers. The starter's `import torch` is often left above, unused."""
    scope, modules = getattr(subject, "__globals__", {}), set()
    codes = [subject.__code__] if isinstance(subject, FunctionType) else []
    for code in codes:
        named = [scope[name] for name in code.co_names if name in scope]
        modules |= {it.__name__ for it in named if isinstance(it, ModuleType)}
        inner = [it.__code__ for it in named if getattr(it, "__globals__", None) is scope]
        inner += [it for it in code.co_consts if isinstance(it, CodeType)]
        codes += [it for it in inner if it not in codes]
    return _roots(modules)


def right_in_one(passed: Report, failed: Report, sounds_like_numpy: bool) -> Report:
    """Code that runs in both libraries and is right in one: its author may have meant the other."""
    if failed.evidence.traceback or not _VARIANCES & set(failed.mistakes):
        return passed
    right, wrong = ("numpy", "torch") if passed.told else ("torch", "numpy")
    warning = Text(
        f"It is right in {right}, and would be wrong in {wrong}: by default, var() and std() "
        "divide by n in numpy, and by n − 1 in torch.",
        f"这段代码按 {right} 来算是对的，按 {wrong} 来算则是错的：默认情况下，"
        "var() 和 std() 在 numpy 里除以 n，在 torch 里除以 n − 1。",
    )
    if right == "torch" and sounds_like_numpy:
        ask = Text(
            f"{warning.en} Remove the import that you do not mean, and answer again.",
            f"{warning.zh}请删掉不需要的那个 import，再提交一次。",
        )
        return Report(passed.seed, passed.device, readable=False, message=ask)
    return replace(passed, told=[*passed.told, warning])


def for_arrays(task: Task) -> tuple[Task, Text]:
    """The task without what needs autograd, and what to tell the learner."""
    checks = [check for check in task.checks if not check.autograd]
    en = "Your code is in numpy, so it was given numpy arrays."
    zh = "你的代码用的是 numpy，所以传入的是 numpy 数组。"
    if len(checks) < len(task.checks):
        en, zh = f"{en} Gradients were not checked.", f"{zh}梯度没有检查。"
    return replace(task, checks=checks), Text(en, zh)


def with_arrays(subject: Subject) -> Subject:
    return lambda *arguments: _as_tensors(subject(*map(_as_array, arguments)))


def _roots(modules: Collection[str]) -> set[str]:
    return {name.partition(".")[0] for name in modules}


def _as_array(value: Any) -> Any:
    """It shares the tensor's memory, so a change to an input shows."""
    return value.detach().numpy() if isinstance(value, Tensor) else value


def _as_tensors(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return tuple(map(_as_tensors, value))
    is_numbers = isinstance(value, np.ndarray) and value.dtype.kind in "fiu"
    return torch.from_numpy(np.array(value, dtype=np.float64)) if is_numbers else value
