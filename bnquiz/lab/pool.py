"""The workers on one device: fresh ones started ahead of need, and used ones that are kept."""

import os
import threading
import time
from concurrent.futures import Future

from bnquiz.lab.connection import Connection, Greeting
from bnquiz.lab.events import Job, Ready
from bnquiz.lab.launch import Forker, Spawner
from bnquiz.language import Problem

_GRACE_SECONDS = 0.05
_AT_ONCE = os.cpu_count() or 1  # to start more would only delay the first
_launching = threading.Lock()  # pools share a launcher


class Unstartable(Problem):
    def __init__(self, device: str, reason: str) -> None:
        en, zh = ("", "") if device == "cpu" else (" Try --device cpu.", "可以试试 --device cpu。")
        super().__init__(
            f"Cannot run on the device {device!r}: {reason}.{en}",
            f"无法在设备 {device!r} 上运行：{reason}。{zh}",
        )
        self.reason = reason


class Pool:
    def __init__(self, launcher: Forker | Spawner, device: str, size: int, reused: int) -> None:
        """Of its `size` workers, up to `reused` are used ones. Size 0 starts none but the first."""
        self.ready: Future[Ready] = Future()  # fails with `problem`
        self.problem: Unstartable | None = None
        self.closed = False
        self._launcher, self._device = launcher, device
        self._size, self._reused = size, min(reused, size)
        self._open: set[Connection] = set()
        self._idle: list[Connection] = []
        self._kept: dict[Connection, str] = {}  # busy or idle, each with the lane that it began on
        self._waiting = 0
        self._changed = threading.Condition()
        with self._changed:
            self._replenish(at_least=1)

    def take(self, job: Job, timeout: float) -> Connection | None:
        with self._changed:
            if not (worker := self._fit_for(job)) and not self.problem:
                self._waiting += 1
                self._replenish(at_least=self._waiting)
                self._changed.wait(timeout)
                self._waiting -= 1
                worker = self._fit_for(job)
            if not worker:
                if self.problem:
                    raise self.problem
                return None
            self._idle.remove(worker)
            worker.taken = True
            if job.reusable and (job.lane or len(self._kept) < self._reused):
                self._kept.setdefault(worker, job.lane)
            if all(other.taken for other in self._idle):
                self._replenish()
            return worker

    def keeps(self, worker: Connection) -> bool:
        return worker in self._kept

    def give_back(self, worker: Connection) -> None:
        with self._changed:
            if worker in self._open:
                self._idle.append(worker)
                self._changed.notify_all()

    def refill(self) -> None:
        """Starting the next worker can wait until the last one's result has been drawn."""
        if self._idle:
            time.sleep(_GRACE_SECONDS)
        with self._changed:
            self._replenish()

    def retire(self, worker: Connection) -> None:
        with self._changed:
            if worker not in self._open:
                return
            self._open.remove(worker)
            self._kept.pop(worker, None)
            self._idle = [other for other in self._idle if other is not worker]
        worker.close()  # slow, so no job should wait for the lock meanwhile

    def close(self) -> None:
        with self._changed:
            self.closed = True
            for worker in list(self._open):
                self.retire(worker)
            self._changed.notify_all()

    def _fit_for(self, job: Job) -> Connection | None:
        for worker in [worker for worker in self._idle if worker.gone]:  # killed while it waited
            self.retire(worker)
        used = [w for w in self._idle if w.taken and job.lane in ("", self._kept[w])]
        fresh = [worker for worker in self._idle if not worker.taken]
        return next(iter(used + fresh if job.reusable else fresh), None)

    def _replenish(self, at_least: int = 0) -> None:
        if self.closed or self.problem:
            return
        fresh = [worker for worker in self._open if not worker.taken]
        lacking = max(self._size - len(self._kept), at_least) - len(fresh)
        for _ in range(min(lacking, _AT_ONCE - sum(not worker.ready for worker in fresh))):
            with _launching:
                self._open.add(Connection(self._launcher, self._device, self._greet))

    def _greet(self, worker: Connection, greeting: Greeting) -> None:
        with self._changed:
            if self.closed:
                return
            if isinstance(greeting, Ready):
                self._idle.append(worker)
                self._replenish()
                if not self.ready.done():
                    if self._reused:
                        worker.rehearse()
                    self.ready.set_result(greeting)
            else:
                self.retire(worker)
                self.problem = Unstartable(self._device, greeting.reason)
                if not self.ready.done():
                    self.ready.set_exception(self.problem)
            self._changed.notify_all()
