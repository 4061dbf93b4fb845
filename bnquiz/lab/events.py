"""What passes between the app and a worker: one JSON object to a line."""

import json
from typing import Any, Literal

import msgspec
from msgspec import Struct

from bnquiz.figures.figure import AnyFigure
from bnquiz.lab.trace import Trace
from bnquiz.language import Text

NO_DEVICE = "none"  # for code that names its own: torch is not even imported for it
REHEARSE = b"\n"  # ahead of any job: this worker is likely to be the one that is reused
END_OF_RAW = b"\0"  # ends a job's raw output, where the pipe stays open for the next


Ending = Literal["end", "exit", "assert", "input", "memory", "device", "error"]


class Job(Struct, frozen=True):
    source: str
    filename: str = "script.py"
    own_code: bool = False  # the learner's: it keeps its own `device` and all of torch's threads
    seconds: float | None = None  # None: the default limit
    until_exit: bool = False  # the result waits until the process of own code has ended
    cpu_decides: bool = False  # if it fails on another device, it runs again on the CPU
    environment: dict[str, str] = {}
    prelude: str = ""  # runs first, and moves no line numbers
    echo: Literal["last", "all"] | None = None  # the bare expressions that show their value
    trace: bool = False  # record what each BatchNorm layer does
    reusable: bool = False  # all its code is the built-in bank's, so it may share a worker
    lane: str = ""  # reusable jobs of one lane run on the CPU, in a worker that starts out fresh
    settles: Any = None  # says whether a Result is conclusive. It stays in the app


class Ready(Struct, frozen=True, tag=True):
    pid: int
    device: str
    torch_version: str
    accelerator: str = ""  # the one that torch finds, started or not


class Unavailable(Struct, frozen=True, tag=True):
    reason: str


class Printed(Struct, frozen=True, tag=True):
    text: str
    stream: Literal["stdout", "stderr"] = "stdout"


class Finished(Struct, frozen=True, tag=True):
    values: dict[str, Any]
    device: str
    seconds: float
    ending: Ending
    detail: str = ""  # the traceback, or the exit status
    problem: Text | None = None  # raised by the kit, and meant for the learner
    is_reset: bool = False  # the worker can take another job


Event = Ready | Unavailable | Printed | Finished | Trace | AnyFigure


def encode(message: Struct) -> bytes:
    # The standard library's JSON keeps NaN and infinity, which a diverging run must report.
    return json.dumps(msgspec.to_builtins(message)).encode() + b"\n"


def decode_job(line: bytes) -> Job:
    return msgspec.convert(json.loads(line), Job)


def decode_event(line: bytes) -> Event:
    event: Event = msgspec.convert(json.loads(line), Event)
    return event
