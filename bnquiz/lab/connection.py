"""The app's end of one worker's pipes."""

import codecs
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from bnquiz.lab.events import (
    END_OF_RAW,
    REHEARSE,
    Event,
    Finished,
    Job,
    Printed,
    Ready,
    Unavailable,
    decode_event,
    encode,
)
from bnquiz.lab.launch import Forker, Spawner

if TYPE_CHECKING:
    from psutil import Process

MAX_PIPE_BYTES = 64_000_000


class Closed:
    """The worker is gone."""


class Flooded:
    """The worker wrote more than is ever read."""


Greeting = Ready | Unavailable


class Connection:
    def __init__(
        self,
        launcher: Forker | Spawner,
        device: str,
        on_greeting: Callable[["Connection", Greeting], None],
    ) -> None:
        self.ready: Ready | None = None
        self.taken = self.gone = self.closed = False
        self._family: list[Process] = []
        self.inbox: queue.SimpleQueue[Event | Closed | Flooded | None] = queue.SimpleQueue()
        (stdin, jobs), (events, stdout), (raw, stderr) = os.pipe(), os.pipe(), os.pipe()
        launcher.launch(device, (stdin, stdout, stderr))
        for theirs in (stdin, stdout, stderr):
            os.close(theirs)
        self._jobs = os.fdopen(jobs, "wb")
        self._is_reused, self._raw_ended = False, threading.Event()
        threading.Thread(target=self._read_raw, args=[raw], daemon=True).start()
        threading.Thread(target=self._read_events, args=[events, on_greeting], daemon=True).start()

    def send(self, job: Job) -> None:
        self._is_reused = job.reusable
        self._raw_ended.clear()
        self._write(encode(job))

    def rehearse(self) -> None:
        self._write(REHEARSE)

    def _write(self, line: bytes) -> None:
        with suppress(OSError):  # the inbox tells of its death
            self._jobs.write(line)
            self._jobs.flush()

    def await_raw_output(self) -> bool:
        """Its own pipe may lag behind the events. A child that keeps it open is not waited for."""
        return self._raw_ended.wait(2 if self._is_reused else 0.2)

    def release(self, interrupt: bool) -> None:
        """Let it exit, as after Ctrl-C if need be. Its children cannot be found after that."""
        from bnquiz.lab.processes import tree

        self._family = tree(self.ready.pid) if self.ready else []
        if interrupt:
            self._interrupt()
        with suppress(OSError):
            self._jobs.close()

    def close(self) -> None:
        from bnquiz.lab.processes import kill_tree

        self.closed = True
        if self.ready:
            kill_tree(self.ready.pid)
        for child in self._family[1:]:
            if child.is_running():
                kill_tree(child.pid)
        with suppress(OSError):
            self._jobs.close()

    def _interrupt(self) -> None:
        if sys.platform == "win32":
            with suppress(OSError, ValueError):  # it may be dead, or closed already
                self._jobs.write(b"\x03")  # for channel.hear_interrupts
        else:
            for process in self._family:
                with suppress(OSError):
                    os.kill(process.pid, signal.SIGINT)

    def _read_events(self, fd: int, on_greeting: Callable[["Connection", Greeting], None]) -> None:
        greeted, room = False, MAX_PIPE_BYTES
        with os.fdopen(fd, "rb") as pipe:
            while (line := pipe.readline(room)).endswith(b"\n"):
                room -= len(line)
                try:
                    event = decode_event(line)
                except ValueError:
                    break
                if isinstance(event, Ready | Unavailable):
                    self.ready = event if isinstance(event, Ready) else None
                    greeted = True
                    on_greeting(self, event)
                elif greeted:
                    room = MAX_PIPE_BYTES if isinstance(event, Finished) else room
                    self.inbox.put(event)
        self.gone = True
        if not greeted:
            on_greeting(self, Unavailable("the worker died while starting"))
        self.inbox.put(Flooded() if len(line) == room else Closed())

    def _read_raw(self, fd: int) -> None:
        """What C code and child processes write."""
        decoder, room = codecs.getincrementaldecoder("utf-8")("replace"), MAX_PIPE_BYTES
        with os.fdopen(fd, "rb", buffering=0) as pipe:
            while room > 0 and (data := pipe.read(65_536)):
                room -= len(data)
                ends = self._is_reused and data.endswith(END_OF_RAW)
                data = data.removesuffix(END_OF_RAW) if ends else data
                if self.ready and data:  # libraries' chatter at start-up is not the script's output
                    self.inbox.put(Printed(decoder.decode(data)))
                if ends:
                    room = MAX_PIPE_BYTES
                    self._raw_ended.set()
        self._raw_ended.set()
