"""A learner's layer under torch's names, whichever names and shapes it uses itself."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from bnquiz.kit.judge.compare import numbers
from bnquiz.kit.judge.task import Subject
from bnquiz.language import Problem

_NAMES = {
    "weight": ("weight", "gamma", "scale"),
    "bias": ("bias", "beta", "shift"),
    "running_mean": ("running_mean", "moving_mean"),
    "running_var": ("running_var", "moving_var", "running_variance", "moving_variance"),
}


class Misnamed(Problem):
    """The layer may well have the tensor, under a name of its own."""


class Layer:
    def __init__(self, module: nn.Module) -> None:
        if not isinstance(module, nn.Module):
            raise Problem("Your class must derive from nn.Module.", "你的类必须继承 nn.Module。")
        self._module = module

    def __call__(self, *inputs: Tensor) -> Any:
        return self._module(*inputs)

    def __getattr__(self, name: str) -> Any:
        if name not in _NAMES:
            return getattr(self._module, name)
        values = [getattr(self._module, alias, None) for alias in _NAMES[name]]
        for value in values:
            if isinstance(value, Tensor):
                return value
            if isinstance(value, np.ndarray):
                return torch.from_numpy(value)  # shares memory, so `assign` reaches it
        if (array := numbers(values[0] if values[0] is not None else values[1])) is not None:
            return torch.as_tensor(array)
        other = _NAMES[name][1]
        en = f"Your layer has no tensor named {name} (or {other})."
        zh = f"你的层里没有名为 {name}（或 {other}）的张量。"
        if found := ", ".join(self._other_names()):
            raise Misnamed(f"{en} It has {found}.", f"{zh}找到的是 {found}。")
        raise Problem(en, zh)

    def _other_names(self) -> list[str]:
        module, known = self._module, set(chain(*_NAMES.values()))
        held = module._parameters | module._buffers | vars(module)
        return [
            n for n, it in held.items() if isinstance(it, Tensor) and it.dim() and n not in known
        ]


def as_layer(subject: Subject) -> Subject:
    return lambda *args, **kwargs: Layer(subject(*args, **kwargs))


def with_forward(build: Subject, forward: Callable[..., Tensor]) -> Subject:
    """Torch's layer, with `forward(layer, x)` in place of its own."""

    def built(*args: Any, **kwargs: Any) -> Any:
        layer = build(*args, **kwargs)
        layer.forward = lambda *inputs: forward(layer, *inputs)
        return layer

    return built


def assign(layer: Layer | nn.Module, **tensors: Tensor) -> None:
    for name, values in tensors.items():
        target = getattr(layer, name)
        if target.numel() != values.numel():
            raise Problem(
                f"Your {name} has size {target.numel()}, and torch's has size {values.numel()}.",
                f"你的 {name} 有 {target.numel()} 个值，torch 的有 {values.numel()} 个。",
            )
        target.data.copy_(values.view(target.shape))


def learnable_values(layer: Layer) -> int:
    return sum(parameter.numel() for parameter in layer.parameters() if parameter.requires_grad)


HELPERS = {"assign": assign, "learnable_values": learnable_values}
