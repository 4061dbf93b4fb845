"""A worker process: it warms up, then runs the bank's scripts in turn, or else one other job."""

import atexit
import faulthandler
import gc
import importlib
import io
import os
import signal
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from msgspec.structs import replace

from bnquiz.lab import channel
from bnquiz.lab.events import NO_DEVICE, REHEARSE, Job, Ready, Unavailable, decode_job
from bnquiz.lab.execute import execute
from bnquiz.lab.tracing import Tracing

# Exit handlers run last to first. Registered ahead of any library's, this one runs when the
# script's threads and all other handlers are done, and before anything is unloaded.
_last: list[Callable[[], None]] = []
atexit.register(lambda: _last and _last.pop()())


def preload(modules: list[str]) -> None:
    # The last worker may hold a core while it exits. OpenMP's threads would spin for the one of
    # them that has none, and so keep it from getting theirs.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    gc.disable()  # imports make no garbage worth the time spent looking for it
    for module in modules:
        importlib.import_module(module)
    for thing in gc.get_objects():
        if type(thing) is weakref.finalize:
            thing.atexit = False  # no result should wait while torch takes its operators apart
    gc.freeze()
    gc.enable()


def serve(device: str, modules: list[str]) -> None:
    jobs = os.fdopen(os.dup(0), "rb", closefd=False)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    events = channel.current = channel.Channel()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits none
    faulthandler.enable(2, all_threads=False)
    try:
        ready = _start(device, modules)
    except Exception as error:
        events.send(Unavailable(str(error).strip().partition("\n")[0]))
        return
    events.send(ready)
    if (line := jobs.readline()) == REHEARSE:
        from bnquiz.lab.reset import Baseline

        Baseline()  # a fork's first one copies 5,000 pages, which no verdict should wait for
        line = jobs.readline()
    if not line:
        return
    job = decode_job(line)
    if job.reusable:
        _serve_in_turn(job, jobs, events)
        return
    if not job.own_code:
        import torch

        torch.set_num_threads(1)  # small tensors gain nothing from more, and results repeat
    if sys.platform == "win32" and job.own_code:
        channel.hear_interrupts(jobs.fileno())
    tracing = Tracing(events.send) if job.trace else None
    gc.freeze()  # what the collector sees from now on is the script's
    result = execute(job)

    def report() -> None:
        try:
            if os.getpid() == ready.pid:  # not a fork of the script
                if device != NO_DEVICE:
                    _flush_files()
                if not job.until_exit:
                    events.close_raw_output()
                if tracing:
                    tracing.finish()
                events.send(result())
                events.is_bypassed = True
                if sys.platform != "win32" and not job.until_exit:
                    os.nice(19)  # the next run goes first
                jobs.read()  # staying alive keeps the script's child processes findable
        finally:
            # A library's cycles may hold the script's files. Collecting all of torch's takes most
            # of a second, so they are left frozen if the script has nothing to finalize.
            gc.enable()
            if job.until_exit or any(hasattr(type(it), "__del__") for it in gc.get_objects()):
                gc.unfreeze()

    if job.own_code:
        _last.append(report)
    else:
        report()


def _serve_in_turn(job: Job, jobs: BinaryIO, events: channel.Channel) -> None:
    import torch

    from bnquiz.lab.reset import Baseline

    baseline = Baseline()
    gc.freeze()
    while True:
        torch.set_num_threads(1)
        finished = execute(job)()
        is_reset = finished.ending == "end" and baseline.restore()
        events.end_job()
        events.send(replace(finished, is_reset=is_reset))
        if not (line := jobs.readline()):
            return
        job = decode_job(line)


def _flush_files() -> None:
    """The preloaded torch keeps some objects alive even through an exit."""
    for it in gc.get_objects():
        if type(it) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(Exception):
                it.flush()


def _start(requested: str, modules: list[str]) -> Ready:
    if requested == NO_DEVICE:
        gc.set_threshold(*gc.get_threshold()[:2], 40)  # spares `import torch` its full collections
        return Ready(os.getpid(), "cpu", "")
    if modules:
        preload(modules)
    import torch

    from bnquiz.lab import device, reset

    reset.reseed()  # forks would all draw the same numbers
    accelerator = device.accelerator() if modules else ""  # a one-shot command need not ask
    return Ready(os.getpid(), device.start(requested), str(torch.__version__), accelerator)


if __name__ == "__main__":
    from bnquiz.lab import worker  # by name, since the script takes over __main__

    worker.serve(sys.argv[1], sys.argv[2:])
