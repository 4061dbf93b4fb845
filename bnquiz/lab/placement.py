"""Which device a job runs on. `auto` is the CPU, and an accelerator whenever that is ready."""

import re
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from bnquiz.lab import launch
from bnquiz.lab.connection import Connection
from bnquiz.lab.events import Job, Ready
from bnquiz.lab.pool import Pool, Unstartable
from bnquiz.language import Text

# The first optimizer imports torch._dynamo, which takes nearly as long as torch itself.
_PRELOADED = ("torch", "torch._dynamo", "numpy.random", "bnquiz.lab.device", "bnquiz.lab.reset")
_NAMES_A_GPU = re.compile(r"cuda|\bmps\b|accelerator")

_UNFIT_FOR_MPS = {
    r"float64|\.double\b": Text(
        "MPS has no float64, so this script ran on the CPU.",
        "MPS 不支持 float64，因此这个脚本在 CPU 上运行。",
    ),
    # https://github.com/pytorch/pytorch/issues/154887
    r"float16|\.half\b|autocast": Text(
        "On MPS, half precision can abort a normalization layer, so this script ran on the CPU.",
        "在 MPS 上，半精度可能使归一化层崩溃，因此这个脚本在 CPU 上运行。",
    ),
    # https://github.com/pytorch/pytorch/issues/175189. It may be silent, so no retry would follow.
    r"channels_last|Upscaler|\.(permute|movedim)\(": Text(
        "On MPS, BatchNorm's gradients can be wrong for channels_last or permuted input, "
        "so this script ran on the CPU.",
        "在 MPS 上，输入为 channels_last 或经过 permute 时，BatchNorm 的梯度可能出错，"
        "因此这个脚本在 CPU 上运行。",
    ),
}


def why_not_on(device: str, source: str) -> Text | None:
    reasons = _UNFIT_FOR_MPS if device.startswith("mps") else {}
    return next((why for words, why in reasons.items() if re.search(words, source)), None)


class Placement:
    def __init__(self, device: str, size: int, reused: int, preload: Sequence[str]) -> None:
        """At size 0, a worker loads only what its job needs, and `auto` is the CPU."""
        modules = [*_PRELOADED, *preload] if size else []
        forks = size > 0 and launch.CAN_FORK
        self._launcher = launch.Forker(modules) if forks else launch.Spawner(modules)
        self.is_auto, self.closed = device == "auto", False
        self.used: set[str] = set()  # the devices that jobs were given
        self.best: Future[Ready] = Future()  # done once no better device is starting
        self._size, self._reused = size, reused
        self._lock = threading.Lock()
        self._accelerator: Pool | None = None
        self._cpu: Pool | None = None
        self.main = Pool(self._launcher, "cpu" if self.is_auto else device, size, reused)
        self.main.ready.add_done_callback(self._accelerate)

    @property
    def ready(self) -> Ready | None:
        """Of the device that scripts go to now."""
        for pool in filter(None, (self._accelerator, self.main)):
            if pool.ready.done() and not pool.problem:
                return pool.ready.result()
        return None

    @property
    def notes(self) -> list[Text]:
        if not (self._accelerator and (problem := self._accelerator.problem)):
            return []
        return [
            Text(
                f"The GPU could not start ({problem.reason}), so this runs on the CPU.",
                f"GPU 无法启动（{problem.reason}），因此改在 CPU 上运行。",
            )
        ]

    def take(self, job: Job, timeout: float, on_cpu: bool) -> tuple[Pool, Connection] | None:
        gains = not (on_cpu or job.lane) and (not job.own_code or _NAMES_A_GPU.search(job.source))
        if gains and (pool := self._accelerator) and not pool.problem:
            with suppress(Unstartable):
                if worker := pool.take(job, 0):
                    return pool, worker
        pool = self._cpu_pool() if on_cpu and not self.is_auto else self.main
        worker = pool.take(job, timeout)
        return (pool, worker) if worker else None

    def close(self) -> None:
        with self._lock:
            if self.closed:
                return
            self.closed = True
        for pool in filter(None, (self.main, self._accelerator, self._cpu)):
            pool.close()
        self._launcher.close()

    def _cpu_pool(self) -> Pool:
        """The main pool's workers would start the device that failed."""
        with self._lock:
            if not (self._cpu or self.closed):
                self._cpu = Pool(self._launcher, "cpu", 0, 0)
            return self._cpu or self.main

    def _accelerate(self, first: Future[Ready]) -> None:
        if problem := first.exception():
            self.best.set_exception(problem)
            return
        with self._lock:
            name = first.result().accelerator
            if name and self.is_auto and self._size and not self.closed:
                self._accelerator = Pool(self._launcher, name, min(self._size, 2), self._reused)
        (self._accelerator or self.main).ready.add_done_callback(
            lambda _: self.best.set_result(self.ready or first.result())
        )
