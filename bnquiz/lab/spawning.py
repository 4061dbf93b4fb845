"""A script's child processes, where multiprocessing starts them as a new Python. Worker only.

Such a child would look for the script in its file, which may be missing or older than the code
that runs. It is sent the code instead.
"""

import __future__

import ast
import sys
from contextlib import suppress
from functools import partial
from multiprocessing import spawn
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from bnquiz.lab.compiling import compiled, quote_in_tracebacks
from bnquiz.lab.events import Job

_usual_data = spawn.get_preparation_data
_DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef


def share(job: Job, main: ModuleType) -> None:
    sys.modules["__mp_main__"] = main  # the module of whatever a child sends back
    spawn.get_preparation_data = partial(_data, replace(job, echo=None))


def _data(job: Job, name: str) -> dict[str, Any]:
    data = dict(_usual_data(name))
    data.pop("init_main_from_path", None)
    names = vars(sys.modules["__main__"]).copy()
    constants = {key: it for key, it in names.items() if type(it) in (bool, int, float, str)}
    return {"sys_path": data["sys_path"], "script": _Script(job, data, constants)}


class _Script:
    """Unpickling it prepares the child."""

    def __init__(self, *arguments: object) -> None:
        self._arguments = arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return _prepare, self._arguments


def _prepare(job: Job, data: dict[str, Any], constants: dict[str, Any]) -> None:
    spawn.prepare(data)
    main = sys.modules["__main__"] = ModuleType("__mp_main__")
    main.__file__ = constants.get("__file__")
    share(job, main)
    quote_in_tracebacks(job)
    if job.own_code and "__main__" in job.source:  # it has the guard that Python asks for
        for code in compiled(job):
            exec(code, vars(main))
        return
    # Run whole, it would start its children again.
    vars(main).update(constants, __name__=main.__name__)
    lazy = __future__.annotations.compiler_flag  # they may name what is left out
    build = partial(compile, filename=job.filename, mode="exec", flags=lazy)
    for statement in ast.parse(job.prelude).body + ast.parse(job.source).body:
        if isinstance(statement, _DEFINITIONS):
            with suppress(NameError):  # the child may well have no use for this one
                exec(build(ast.Module([statement], [])), vars(main))
