"""Seeing what a program does to its layers, however it is written."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from torch import Tensor, nn
from torch.nn.modules.module import register_module_forward_hook


@dataclass
class Call:
    layer: nn.Module
    x: Tensor
    training: bool
    learned: bool = False  # a backward pass came through it
    weight: Tensor | None = None  # and its gradient, as that pass found them
    grad: Tensor | None = None


@contextmanager
def watched(kind: type[nn.Module] | tuple[type[nn.Module], ...]) -> Iterator[list[Call]]:
    """The calls of every such layer."""
    calls: list[Call] = []

    def note(layer: nn.Module, args: tuple[Any, ...], y: Any) -> None:
        if not (isinstance(layer, kind) and args and isinstance(y, Tensor)):
            return
        calls.append(call := Call(layer, args[0].detach().clone(), layer.training))

        def on_backward(_: Tensor) -> None:
            call.learned = True
            if isinstance(weight := getattr(layer, "weight", None), Tensor):
                call.weight = weight.detach().clone()
                call.grad = None if weight.grad is None else weight.grad.clone()

        if y.requires_grad:
            y.register_hook(on_backward)  # type: ignore[no-untyped-call]

    with register_module_forward_hook(note):
        yield calls


@contextmanager
def altered(owner: object, name: str, alter: Callable[..., Any]) -> Iterator[None]:
    """For `Hunt.sabotage`: this function returns `alter(its result, *its arguments)`."""
    real = getattr(owner, name)
    setattr(owner, name, lambda *args, **named: alter(real(*args, **named), *args))
    try:
        yield
    finally:
        setattr(owner, name, real)


def spoilt(model: nn.Module) -> nn.Module:
    """The same model, with its parameters halved."""
    for parameter in model.parameters():
        parameter.detach().mul_(0.5)
    return model


def gap(a: Tensor, b: Tensor) -> float:
    """The largest difference. NaN, or another shape, is as far as can be."""
    if a.shape != b.shape:
        return float("inf")
    return (a.detach() - b.detach()).abs().nan_to_num(float("inf"), float("inf")).max().item()
