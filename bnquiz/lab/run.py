"""One job, watched from a thread of its own until it ends or meets a limit."""

import queue
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait

from msgspec.structs import replace

from bnquiz.figures.figure import Figure, Progress
from bnquiz.lab import limits
from bnquiz.lab.connection import Closed, Connection, Flooded
from bnquiz.lab.events import Finished, Job, Printed
from bnquiz.lab.placement import Placement, why_not_on
from bnquiz.lab.pool import Pool
from bnquiz.lab.result import Block, Failure, Result, Transcript
from bnquiz.lab.trace import Trace
from bnquiz.language import Text
from bnquiz.parameters import substitute

Listener = Callable[[Block], None]

_WATCH_SECONDS = 0.1
_SUSPENDED_SECONDS = 1.0  # between two looks


class Run:
    def __init__(self, placement: Placement, job: Job, listener: Listener | None) -> None:
        self.transcript = Transcript()
        self.future: Future[Result] = Future()  # fails with a Problem if the device is missing
        self.future.set_running_or_notify_cancel()  # only `cancel` stops a run
        if job.own_code and "__del__" in job.source:  # it may print while Python unloads
            job = replace(job, until_exit=True)
        if job.own_code or job.trace:
            job = replace(job, reusable=False)
        self._placement, self._job, self._listener = placement, job, listener
        self._held: tuple[Pool, Connection] | None = None
        self._cancelled = self._finished = False
        self._device, self._deadline = "cpu", 0.0
        self._notes: list[Text] = []
        self._trace = Trace() if job.trace else None
        self.thread = threading.Thread(target=self._main, daemon=True)  # it outlasts the worker
        self.thread.start()

    def wait(self) -> Result:
        while not wait([self.future], _WATCH_SECONDS).done:
            pass  # Windows hears Ctrl-C only between waits
        return self.future.result()

    def cancel(self) -> None:
        """Does nothing once there is a result."""
        self._cancelled = True
        if held := self._held:
            held[1].inbox.put(None)

    def _main(self) -> None:
        try:
            self.future.set_result(self._second_opinion(self._run()))
        except BaseException as error:
            self.future.set_exception(error)
        if not self._held:
            return
        pool, worker = self._held
        if self._job.own_code and not worker.closed:
            pool.refill()
            self._see_out(pool, worker)
        else:
            pool.retire(worker)
            pool.refill()

    def _second_opinion(self, result: Result) -> Result:
        job, failure, device = self._job, result.failure, self._device
        may_move = job.cpu_decides or (self._placement.is_auto and not job.own_code)
        if not may_move or device == "cpu" or (failure and failure.cause == "cancelled"):
            return result
        if not failure and (job.settles is None or job.settles(result)):
            return result
        why = failure.message if failure else Text("It was inconclusive.", "结果无法判定。")
        self._notes.append(
            Text(
                f"The run failed on {device}, so it was repeated on the CPU. {why.en}",
                f"在 {device} 上运行失败，因此改在 CPU 上重新运行。{why.zh}",
            )
        )
        if self._held:
            pool, worker = self._held
            pool.retire(worker)
            pool.refill()
        self._held, self.transcript = None, Transcript()
        self._trace = Trace() if job.trace else None
        return self._run(on_cpu=True)

    def _run(self, on_cpu: bool = False) -> Result:
        while not (self._held or self._cancelled or self._placement.closed):
            self._held = self._placement.take(self._job, _WATCH_SECONDS, on_cpu)
        if not self._held:
            return self._result(limits.failure("cancelled"), "", "", 0)
        (pool, worker), started = self._held, time.monotonic()
        ready = worker.ready
        assert ready
        self._device = self._place_on(ready.device)
        self._deadline = started + (self._job.seconds or limits.SECONDS)
        job = replace(self._job, reusable=pool.keeps(worker), settles=None)
        worker.send(self._as_python(job))
        end = self._watch(worker)
        self._finished = isinstance(end, Finished)
        if self._finished and self._job.until_exit:
            end = self._see_out(pool, worker) or end
        elif isinstance(end, Failure) and end.cause in ("crash", "memory"):
            pool.retire(worker)
        if isinstance(end, Finished) or end.cause == "crash":
            is_drained = self._collect_raw_output(worker)
            if isinstance(end, Finished) and end.is_reset and is_drained:
                self._held = None
                pool.give_back(worker)  # ahead of the result, which may bring the next job
        return self._result(end, self._device, ready.torch_version, time.monotonic() - started)

    def _see_out(self, pool: Pool, worker: Connection) -> Failure | None:
        """Let Python exit, which writes out the files that are still open."""
        worker.release(interrupt=not self._finished)
        soon = time.monotonic() + limits.EXIT_SECONDS
        self._deadline = max(self._deadline, soon) if self._finished else soon
        while isinstance(end := self._watch(worker), Finished):
            pass
        pool.retire(worker)
        return None if end.cause == "crash" else end

    def _as_python(self, job: Job) -> Job:
        """The learner's code may be a paste. The result keeps it as it was given."""
        if not job.own_code:
            return job
        from bnquiz import snippets

        snippet = snippets.read(job.source)
        self._notes += snippet.notes
        return replace(job, source=snippet.code, echo="all" if snippet.is_session else job.echo)

    def _place_on(self, device: str) -> str:
        self._notes += [note for note in self._placement.notes if note not in self._notes]
        if self._job.own_code:
            return device
        if why := why_not_on(device, self._job.source):
            self._notes.append(why)
        device = "cpu" if why or self._job.lane else device
        self._job = replace(self._job, source=substitute(self._job.source, {"device": device}))
        self._placement.used.add(device)
        return device

    def _watch(self, worker: Connection) -> Finished | Failure:
        from bnquiz.lab.processes import tree_memory

        seconds = self._job.seconds or limits.SECONDS
        next_look, characters = time.monotonic() + _WATCH_SECONDS, 0
        exiting, now = self.future.done(), time.monotonic()
        while exiting or not (self._cancelled or self._placement.closed):
            try:
                event = worker.inbox.get(timeout=_WATCH_SECONDS)
            except queue.Empty:
                event = None
            before, now = now, time.monotonic()
            if now - before > _SUSPENDED_SECONDS:  # as by ctrl+z; the result may be on its way
                self._deadline += now - before
            characters += len(event.text) if isinstance(event, Printed) else 0
            if isinstance(event, Flooded) or characters > limits.OUTPUT_CHARACTERS:
                return limits.failure("output")
            if isinstance(event, Finished):
                return event
            if isinstance(event, Trace):
                self._trace = event
            if isinstance(event, Closed):
                return limits.failure("cancelled" if self._placement.closed else "crash")
            if isinstance(event, Printed | Figure) and not exiting:
                self._show(event)
                before, now = now, time.monotonic()
                self._deadline += now - before  # a slow reader is not the script's fault
            if isinstance(event, Progress) and self._job.seconds is None and not exiting:
                self._deadline = now + seconds
            if now > self._deadline:
                return limits.failure("time", f"{seconds:g}")
            if now > next_look:
                next_look = now + _WATCH_SECONDS
                if worker.ready and tree_memory(worker.ready.pid) > limits.MEMORY_BYTES:
                    return limits.failure("memory")
        return limits.failure("cancelled")

    def _collect_raw_output(self, worker: Connection) -> bool:
        is_drained = worker.await_raw_output()
        for _ in range(worker.inbox.qsize()):
            if isinstance(event := worker.inbox.get(), Printed):
                self._show(event)
        return is_drained

    def _show(self, block: Block) -> None:
        self.transcript.add(block)
        if self._listener:
            self._listener(block)

    def _result(self, end: Finished | Failure, device: str, version: str, seconds: float) -> Result:
        source, blocks, notes = self._job.source, self.transcript.blocks(), self._notes
        if isinstance(end, Failure):
            blocks = [_without_module_list(block) for block in blocks]
            return Result(
                source, blocks, {}, device, version, seconds, end, False, notes, self._trace
            )
        failure = None if end.ending == "end" else limits.failure(end.ending, end.detail)
        if end.problem:
            failure = Failure("error", end.problem, end.detail)
        whole = failure is None
        if failure and (end.ending, end.detail) == ("exit", "0"):
            notes, failure = [*notes, failure.message], None
        return Result(
            source,
            blocks,
            end.values,
            end.device,
            version,
            end.seconds,
            failure,
            whole,
            notes,
            self._trace,
        )


def _without_module_list(block: Block) -> Block:
    """Python ends a crash report with one, which would push the traceback off the screen."""
    if isinstance(block, Printed):
        return replace(block, text=re.sub(r"\nExtension modules: .*\n", "", block.text))
    return block
