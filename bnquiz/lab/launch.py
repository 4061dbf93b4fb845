"""The two ways to start a worker: a fork of a process that holds torch, or a new Python."""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from typing import Any

Pipes = tuple[int, int, int]  # the worker's standard input, output and error

CAN_FORK = sys.platform == "linux"  # Windows has no fork, and on macOS it is unsafe


class Spawner:
    def __init__(self, preload: list[str]) -> None:
        self._preload = preload
        self._processes: list[subprocess.Popen[bytes]] = []
        watched, self._to_guard = os.pipe()
        self._guard = _python("processes", [], watched, *[subprocess.DEVNULL] * 2)
        os.close(watched)

    def launch(self, device: str, pipes: Pipes) -> None:
        self._processes = [process for process in self._processes if process.poll() is None]
        self._processes.append(_python("worker", [device, *self._preload], *pipes))
        with suppress(OSError):  # a dead guard: EPIPE, or EINVAL on Windows
            os.write(self._to_guard, b"%d\n" % self._processes[-1].pid)

    def close(self) -> None:
        for process in (*self._processes, self._guard):
            _end(process)
        os.close(self._to_guard)


class Forker:
    def __init__(self, preload: list[str]) -> None:
        self._preload = preload
        self._start()

    def launch(self, device: str, pipes: Pipes) -> None:
        if self._server.poll() is not None:
            self._requests.close()
            self._start()
        if sys.platform != "win32":  # for mypy
            socket.send_fds(self._requests, [device.encode()], pipes)

    def close(self) -> None:
        _end(self._server)
        self._requests.close()

    def _start(self) -> None:
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._server = _python("forkserver", self._preload, theirs, *[subprocess.DEVNULL] * 2)


def _python(module: str, arguments: list[str], *streams: Any) -> "subprocess.Popen[bytes]":
    stdin, stdout, stderr = streams
    python, flags = sys.executable, 0
    env = os.environ | {"PYTORCH_NVML_BASED_CUDA_CHECK": "1"}  # a check that survives a fork
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW  # a console of its own, out of reach of Ctrl-C
        # As multiprocessing does: a venv's python.exe is a launcher that would hold the pipes open.
        env["__PYVENV_LAUNCHER__"], python = python, vars(sys)["_base_executable"]
    return subprocess.Popen(
        # -P: a torch.py in the learner's current folder must not stand in for torch.
        [python, "-P", "-m", f"bnquiz.lab.{module}", *arguments],
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        start_new_session=True,  # no way to the terminal, and one group to kill
        creationflags=flags,
        env=env,
    )


def _end(process: "subprocess.Popen[bytes]") -> None:
    from bnquiz.lab.processes import kill_tree

    if process.poll() is None:
        kill_tree(process.pid)
        process.wait()
