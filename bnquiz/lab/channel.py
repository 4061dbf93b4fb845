"""The worker's end of the event channel. Prints travel on it too, to stay in order with plots."""

import codecs
import ctypes
import io
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import Any, Literal

from bnquiz.lab.events import END_OF_RAW, Event, Printed, encode

Stream = Literal["stdout", "stderr"]

# Early lines go out one by one, so that a crash loses none. A torrent goes out in batches.
_UNBATCHED_WRITES = 1000
_BATCH_BYTES = 32_768
_BATCH_SECONDS = 0.05


class Channel:
    def __init__(self) -> None:
        """Take over file descriptor 1, and send whatever C code writes there to descriptor 2."""
        # Only the end of the process closes it, which is how the app learns of that.
        self._pipe = os.fdopen(os.dup(1), "wb", closefd=False)
        self.is_bypassed = False  # prints then take the way of C code, which needs no lock
        os.dup2(2, 1)
        if sys.platform == "win32":  # children would write in a code page, and the app reads UTF-8
            os.environ["PYTHONIOENCODING"] = "utf-8"
            ctypes.windll.kernel32.SetConsoleOutputCP(65001)  # of the worker's own, hidden console
        self._lock = threading.RLock()
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._stream: Stream = "stdout"
        self._pending = bytearray()
        self._writes = 0
        sys.stdout = sys.__stdout__ = self._open("stdout")  # type: ignore[misc]
        sys.stderr = sys.__stderr__ = self._open("stderr")  # type: ignore[misc]
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._leave)

    def send(self, event: Event) -> None:
        _flush_streams()
        with self._lock:
            self._flush()
            self._put(event)

    def write(self, stream: Stream, data: bytes) -> None:
        with self._lock:
            if stream != self._stream:
                self._flush()
                self._stream = stream
            self._pending += data
            self._writes += 1
            if self._writes == _UNBATCHED_WRITES:
                with suppress(RuntimeError):  # no thread starts while Python 3.12 exits
                    threading.Thread(target=self._keep_flushing, daemon=True).start()
            if self._writes < _UNBATCHED_WRITES or len(self._pending) > _BATCH_BYTES:
                self._flush()

    def close_raw_output(self) -> None:
        """The end of that pipe tells the app that it has read everything."""
        _flush_all()
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)

    def end_job(self) -> None:
        """In place of that, in a worker that will run another."""
        _flush_all()
        os.write(2, END_OF_RAW)
        self._writes = 0

    def _open(self, stream: Stream) -> io.TextIOWrapper:
        sink: Any = _Sink(self, stream)
        return io.TextIOWrapper(sink, "utf-8", "backslashreplace", "\n", line_buffering=True)

    def _flush(self) -> None:
        if self._pending:
            self._put(Printed(self._decoder.decode(self._pending), self._stream))
            self._pending.clear()

    def _put(self, event: Event) -> None:
        self._pipe.write(encode(event))
        self._pipe.flush()

    def _keep_flushing(self) -> None:
        while True:
            time.sleep(_BATCH_SECONDS)
            with self._lock:
                self._flush()

    def _leave(self) -> None:
        """A process that the script forks must neither write events nor hold the channel open."""
        self.is_bypassed = True
        if not self._pipe.closed:
            os.close(self._pipe.fileno())
            self._pipe.raw.close()


class _Sink(io.FileIO):
    def __init__(self, channel: Channel, stream: Stream) -> None:
        super().__init__(1 if stream == "stdout" else 2, "w", closefd=False)
        self._channel, self._stream, self.name = channel, stream, f"<{stream}>"
        self._target = self._identity()  # the script may point it at a file, with dup2

    def write(self, data: Any) -> int:
        if self._channel.is_bypassed or self._identity() != self._target:
            return super().write(data)
        self._channel.write(self._stream, data)
        return len(data)

    def _identity(self) -> tuple[int, ...]:
        status = os.fstat(self.fileno())  # on Windows, only the mode tells a pipe from NUL
        return status.st_mode, status.st_ino, status.st_dev


def hear_interrupts(jobs: int) -> None:
    """Windows has no SIGINT to send to another process, so the app sends a byte after the job."""

    def listen() -> None:
        if os.read(jobs, 1):
            signal.raise_signal(signal.SIGINT)

    threading.Thread(target=listen, daemon=True).start()


def _flush_all() -> None:
    _flush_streams()
    c_library = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    c_library.fflush(None)  # printf buffers when it writes to a pipe


def _flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with suppress(Exception):  # the script may have closed it, or put anything there
            stream.flush()  # type: ignore[union-attr]


current: Channel | None = None  # None when a script runs under plain python
