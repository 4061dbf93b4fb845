"""Undoing what a script did to its process, so that the next can run there. Worker only."""

import gc
import os
import random
import re
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import torch

# The modules that scripts use. torch's inner ones hold state that must outlive a script.
_WATCHED = re.compile(
    r"(bnquiz\.kit|torch\.(nn|optim|autograd|linalg|testing|utils\.data))(\.[a-z][\w.]*)?"
    r"|torch(\.(_tensor|functional|random))?|numpy(\.random)?"
    r"|builtins|copy|functools|itertools|math|random|statistics|time|warnings"
)
# Those whose own dicts and lists hold global hooks, or what has been plotted.
_REGISTRIES = re.compile(r"bnquiz\.kit\..*|torch\.nn\.modules\.module|torch\.optim\.optimizer")

Undo = Callable[[], object]


class Baseline:
    """The process as it is now."""

    def __init__(self) -> None:
        self._steps = [*_names(), *_python_settings(), *_torch_settings()]
        self._threads = threading.active_count()
        self._modes = _modes()

    def restore(self) -> bool:
        """False if the script left something that cannot be undone."""
        sys.modules["__main__"] = ModuleType("__main__")
        gc.enable()
        gc.collect()  # its finalizers run now, and not in the next script
        try:
            for step in self._steps:
                step()
            reseed()
        except Exception:
            return False
        return threading.active_count() == self._threads and _modes() == self._modes


def reseed() -> None:
    random.seed()
    torch.seed()
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()


def _names() -> Iterator[Undo]:
    for name, module in list(sys.modules.items()):
        if not _WATCHED.fullmatch(name):
            continue
        yield partial(_rebind, module, dict(vars(module)))
        has_registries = _REGISTRIES.fullmatch(name)
        for key, value in list(vars(module).items()):
            if issubclass(type(value), type) and value.__module__ == name:
                yield partial(_rebind, value, dict(vars(value)))
            elif has_registries and key[:2] != "__" and isinstance(value, dict | set | list):
                yield partial(_refill, value, copy(value))


def _rebind(owner: object, before: Mapping[str, object]) -> None:
    now = vars(owner)
    with suppress(Exception):  # a tensor that took a name's place has no plain ==
        if now == before:
            return
    for name in now.keys() - before.keys():
        if not isinstance(now[name], ModuleType):  # an import stays
            delattr(owner, name)
    for name, value in before.items():
        if name not in now or now[name] is not value:
            setattr(owner, name, value)


def _refill(container: Any, before: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list) else container.update)(before)


def _python_settings() -> Iterator[Undo]:
    for name in ("stdout", "stderr", "excepthook", "displayhook"):
        yield partial(setattr, sys, name, getattr(sys, name))
    yield partial(_refill, sys.path, list(sys.path))
    yield partial(_set_environment, dict(os.environ))
    with suppress(OSError):  # the folder may have been deleted
        yield partial(os.chdir, Path.cwd())
    yield partial(sys.setrecursionlimit, sys.getrecursionlimit())
    yield warnings.resetwarnings  # also forgets which were shown once already
    yield partial(_refill, warnings.filters, list(warnings.filters))
    if numpy := sys.modules.get("numpy"):
        yield partial(numpy.seterr, **numpy.geterr())
        yield partial(numpy.set_printoptions, **numpy.get_printoptions())


def _set_environment(before: dict[str, str]) -> None:
    for name in os.environ.keys() - before.keys():
        del os.environ[name]
    os.environ.update(before.items() - os.environ.items())


def _torch_settings() -> Iterator[Undo]:
    yield partial(torch.set_grad_enabled, True)
    yield partial(torch.set_default_dtype, torch.get_default_dtype())
    yield partial(torch.set_default_device, None)
    yield partial(torch.set_printoptions, profile="default")
    yield partial(torch.set_flush_denormal, False)
    yield partial(torch.autograd.set_detect_anomaly, False)


def _modes() -> list[object]:
    """Contexts that a script may leave open, and switches that none of ours has cause to touch."""
    backends: Any = torch.backends
    return [
        torch.is_inference_mode_enabled(),
        [torch.is_autocast_enabled(kind) for kind in ("cpu", "cuda", "mps")],
        torch.overrides.has_torch_function([torch.empty(0)]),
        torch.are_deterministic_algorithms_enabled(),
        torch.get_float32_matmul_precision(),
        [backends.mkldnn.enabled, backends.cudnn.enabled, backends.cudnn.benchmark],
        [sys.getprofile(), sys.gettrace()],
    ]
