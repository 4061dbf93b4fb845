"""Running one script as `python script.py` would, and collecting its values. Worker only."""

import linecache
import math
import os
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from bnquiz.lab.compiling import compiled, quote_in_tracebacks
from bnquiz.lab.events import Ending, Finished, Job
from bnquiz.lab.limits import lacks_gpu, lacks_memory, no_plots
from bnquiz.language import Problem, Text


def execute(job: Job) -> Callable[[], Finished]:
    """Returns the way to its result, which the script's threads may yet change."""
    namespace = _become_main(job)
    allocations, started = _gpu_allocations(), time.perf_counter()
    ending = _run(job, namespace)

    def result() -> Finished:
        seconds = time.perf_counter() - started
        return Finished(small_values(namespace), _device(namespace, allocations), seconds, *ending)

    return result


def _become_main(job: Job) -> dict[str, Any]:
    from bnquiz.lab import spawning  # late, so that children are joined before the worker reports

    main = sys.modules["__main__"] = ModuleType("__main__")
    # Where a preloaded library holds on to the globals, Python empties them only if this lives too.
    vars(main)["__main__"] = main
    path = Path(job.filename)
    main.__file__ = job.filename if job.filename == "<stdin>" else str(path.absolute())
    sys.argv = [job.filename]
    sys.path.insert(0, str(path.resolve().parent))
    os.environ.update(job.environment)
    sys.dont_write_bytecode = not job.own_code
    quote_in_tracebacks(job)
    spawning.share(job, main)
    return vars(main)


def _run(job: Job, namespace: dict[str, Any]) -> tuple[Ending, str, Text | None]:
    pid, ours = os.getpid(), (sys.excepthook, sys.stderr)
    try:
        for code in compiled(job):
            exec(code, namespace)
    except BaseException as error:
        if os.getpid() != pid:  # a fork of the script has an exit status of its own
            raise
        if isinstance(error, SystemExit):
            return "exit", repr(error.code or 0), None
        if isinstance(error, Problem):
            return "error", "", error.text
        if isinstance(error, SyntaxError) and error.filename == job.filename:
            error.text = linecache.getline(job.filename, error.lineno or 0)
            error.__traceback__ = None  # its frames are ours
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.last_value = error  # as Python does, so that its frames' files close in good order
        if (sys.excepthook, sys.stderr) != ours:  # the script keeps a log of its errors
            with suppress(BaseException):
                sys.excepthook(type(error), error, error.__traceback__)
        detail = "".join(traceback.format_exception(error)).rstrip()[-20_000:]
        return _ending(error, job.filename), detail, no_plots(error)
    return "end", "", None


def _ending(error: BaseException, filename: str) -> Ending:
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    summary = "".join(traceback.format_exception_only(error))
    if isinstance(error, AssertionError) and files[-1] == filename:
        return "assert"
    if isinstance(error, EOFError) and "reading a line" in summary:
        return "input"
    if isinstance(error, MemoryError) or lacks_memory(summary):
        return "memory"
    return "device" if lacks_gpu(summary) else "error"


def _gpu_allocations() -> int:
    if "torch" not in sys.modules:
        return 0
    from bnquiz.lab import device

    return device.gpu_allocations()


def _device(namespace: dict[str, Any], allocations: int) -> str:
    if "torch" not in sys.modules:
        return "cpu"
    from bnquiz.lab import device

    return device.used(namespace, allocations)


MAX_ITEMS = 256
MAX_TEXT = 100_000
_MAX_DEPTH = 8


class _LeftOut(Exception):
    pass


def small_values(namespace: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for name, value in list(namespace.items()):
        if not name.startswith("_"):
            try:
                values[name] = _plain(value, [MAX_ITEMS])
            except (_LeftOut, RuntimeError, TypeError):  # the last two: meta and sparse tensors
                continue
    return values


def _plain(value: Any, room: list[int], depth: int = 0) -> Any:
    if type(value).__module__.partition(".")[0] in ("torch", "numpy") and hasattr(value, "shape"):
        if not hasattr(value, "tolist") or math.prod(max(n, 1) for n in value.shape) > room[0]:
            raise _LeftOut
        value = value.tolist()
    if isinstance(value, list | tuple) and len(value) <= room[0] and depth < _MAX_DEPTH:
        items = [_plain(item, room, depth + 1) for item in value]
        room[0] -= not items
        return items
    room[0] -= 1
    match value:
        case _ if room[0] < 0:
            pass
        case bool():
            return value
        case int() if value.bit_length() <= 1000:
            return int(value)
        case float():
            return float(value)
        case str() if len(value) <= MAX_TEXT:
            return str(value)
    raise _LeftOut
