"""Noticing at run time that a solution hands its work to torch, under whatever name."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType
from typing import Any

from msgspec import Struct
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode

from bnquiz.kit.judge.inputs import Case

_LAYER = re.compile(r"(batch|layer|group|instance|rms)_?norm", re.IGNORECASE)


class Shortcuts(Struct, frozen=True):
    """What a solution may not call, and the cases in which that is watched."""

    cases: list[Case]
    layers: bool = True  # every normalisation kernel of torch
    functions: list[Callable[..., Any]] = []
    mistake: str = "built-in-called"

    @contextmanager
    def watch(self, called: list[str]) -> Iterator[None]:
        with ExitStack() as stack:
            if self.layers:
                stack.enter_context(_FromPython(called))
                stack.enter_context(KernelWatch(called))
            if self.functions:
                stack.callback(sys.setprofile, sys.getprofile())
                sys.setprofile(_profiler(self.functions, called))
            yield


def layers_in_graph(output: Any) -> list[str]:
    """The modes see only their own thread. The graph keeps a trace of any."""
    nodes = [output.grad_fn] if isinstance(output, Tensor) and output.grad_fn else []
    met = set(nodes)
    for node in nodes:
        nodes += {before for before, _ in node.next_functions if before} - met
        met.update(nodes)
    # A learner's own autograd.Function may well be called BatchNorm too.
    built_in = (node.name() for node in nodes if type(node).__module__ == "builtins")
    return [name for name in built_in if _LAYER.search(name)]


class _FromPython(TorchFunctionMode):
    """Sees rms_norm too, which torch takes apart before it reaches the dispatcher's mode."""

    def __init__(self, called: list[str]) -> None:
        self.called = called

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if _LAYER.search(name := getattr(func, "__name__", "")):
            self.called.append(name)
        return func(*args, **kwargs or {})


class KernelWatch(TorchDispatchMode):  # type: ignore[no-untyped-call]
    """Sees calls from TorchScript and from a backward pass too."""

    def __init__(self, called: list[str]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.called = called

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # skipping it means importing it, which takes a second

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if _LAYER.search(func.__name__):
            self.called.append(func.__name__)
        return func(*args, **kwargs or {})


def _profiler(functions: list[Callable[..., Any]], called: list[str]) -> Callable[..., None]:
    # A decorator's wrapper is shared with other functions, so watch for the one inside.
    inner = [getattr(function, "__wrapped__", function) for function in functions]
    codes = {id(function.__code__) for function in inner if hasattr(function, "__code__")}

    def on_event(frame: FrameType, event: str, built_in: Any) -> None:
        if event == "call" and id(frame.f_code) in codes:
            called.append(frame.f_code.co_name)
        elif event == "c_call":  # a method written in C comes bound to its object
            unbound = getattr(type(built_in.__self__), built_in.__name__, None)
            if any(function in (built_in, unbound) for function in inner):
                called.append(built_in.__name__)

    return on_event
