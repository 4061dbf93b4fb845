"""Imports torch once, touches no tensor, and forks a worker for each set of pipes it is sent."""

import os
import signal
import socket
import sys
from contextlib import suppress

from bnquiz.lab import worker
from bnquiz.lab.processes import kill_tree

assert sys.platform != "win32"  # so mypy skips the rest there


def serve() -> None:
    with suppress(Exception):  # each worker meets the same error, and has a channel to report it
        worker.preload(sys.argv[1:])
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # leave no zombies
    requests = socket.socket(fileno=os.dup(0))
    while (request := socket.recv_fds(requests, 256, 3))[0]:
        device, pipes = request[:2]
        if os.fork() == 0:
            requests.close()
            _become_worker(device.decode(), pipes)
            return
        for pipe in pipes:
            os.close(pipe)
    kill_tree(os.getpid())  # the app is gone


def _become_worker(device: str, pipes: list[int]) -> None:
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for number, pipe in enumerate(pipes):
        os.dup2(pipe, number)
        os.close(pipe)
    worker.serve(device, sys.argv[1:])


if __name__ == "__main__":
    serve()
