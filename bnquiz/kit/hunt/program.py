"""Running a hunt's program as `python program.py` would, the same way each time."""

import io
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import ModuleType

import torch

from bnquiz.kit.judge.solution import compile_answer, module_for_answer
from bnquiz.snippets import read


@contextmanager
def as_main() -> Iterator[ModuleType]:
    """An empty module in the place of __main__, where pickle looks for a program's classes."""
    ours, program = sys.modules["__main__"], module_for_answer("__main__")
    sys.modules["__main__"] = program
    try:
        yield program
    finally:
        sys.modules["__main__"] = ours


def execute(source: str, program: ModuleType) -> None:
    exec(compile_answer(read(source).code), vars(program))


@contextmanager
def afresh(seed: int, heard: io.StringIO) -> Iterator[None]:
    """The same random numbers every time. An exit with status 0 is an ordinary end."""
    torch.default_generator.manual_seed(seed)
    random.seed(seed)
    if numpy := sys.modules.get("numpy.random"):
        numpy.seed(seed)
    with redirect_stdout(heard), redirect_stderr(heard), torch.enable_grad():
        try:
            yield
        except SystemExit as error:
            if error.code:
                raise
