"""The way in: hand a job to a worker that is already warm."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import Self, TypeVar
from weakref import WeakSet

from bnquiz.lab.events import Job, Ready
from bnquiz.lab.placement import Placement
from bnquiz.lab.result import Result
from bnquiz.lab.run import Listener, Run


class Lab:
    """No process starts before `start`, `with` or the first job. No spares: one job only."""

    def __init__(
        self, device: str = "auto", spares: int = 3, preload: Sequence[str] = (), reused: int = 1
    ) -> None:
        """Up to `reused` of the spares are kept for reusable jobs, and the others are fresh.

        `preload` names modules that a spare worker imports ahead of need, beside torch.
        """
        self._device, self._spares, self._preload, self._reused = device, spares, preload, reused
        self._runs: WeakSet[Run] = WeakSet()

    @cached_property
    def placement(self) -> Placement:
        return Placement(self._device, self._spares, self._reused, self._preload)

    def start(self) -> Future[Ready]:
        """Begin loading torch. The future fails with a Problem if the device is missing."""
        return self.placement.main.ready

    def submit(self, job: Job, listener: Listener | None = None) -> Run:
        """Returns at once. The listener hears text and figures on another thread."""
        run = Run(self.placement, job, listener)
        if job.own_code:
            self._runs.add(run)
        return run

    def run(self, job: Job, listener: Listener | None = None) -> Result:
        return self.submit(job, listener).wait()

    def close(self) -> None:
        """Waits until the learner's scripts have written out their files."""
        for run in list(self._runs):
            run.cancel()
            run.thread.join()
        if "placement" in vars(self):
            self.placement.close()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


PARALLEL = min(os.cpu_count() or 1, 8)

T = TypeVar("T")
R = TypeVar("R")


def in_parallel(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Results in the order given. After Ctrl-C, what is left is not waited for."""
    pool = ThreadPoolExecutor(PARALLEL)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
