"""Runs in quick succession, `check` and `export`: with fork, and as on macOS and Windows."""

import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.inputs import SNIPPET
from benchmarks.timing import Table, command, timed
from bnquiz.bank.load import BUILT_IN, Bank
from bnquiz.bank.variant import draw
from bnquiz.cli.options import KIT
from bnquiz.grading.kinds import kind_of
from bnquiz.lab import launch
from bnquiz.lab.events import Job
from bnquiz.lab.lab import Lab

TOPIC = "momentum"
_MAIN = "from bnquiz.lab import launch; launch.CAN_FORK &= {}; from bnquiz.cli import main; main()"


def measure(table: Table, folder: Path, torch: tuple[str, float]) -> None:
    quick = [q for q in Bank().questions if q.topic == TOPIC and q.is_quick]
    scripts = [kind_of(draw(question)).job() for question in quick[:10]]
    snippets = [Job(SNIPPET, own_code=True)] * 10
    for route, forks in (("fork", True), ("no fork", False)):
        with patch.object(launch, "CAN_FORK", launch.CAN_FORK and forks), Lab(preload=KIT) as lab:
            lab.start().result()
            time.sleep(3 * torch[1])  # the learner reads, and the other workers start
            times = [timed(partial(lab.run, job)) for job in scripts]
            table.row(f"Ten bank scripts in a row, the slowest, {route}", max(times), torch, 0.05)
            times = [timed(partial(lab.run, job)) for job in snippets]
            table.row(f"Ten snippets in a row, the second, {route}", times[1], torch, 0.05)
            table.row("The same, the slowest", max(times), torch)

    export = ["export", "markdown", "-"]
    for what, words, runs in (
        ("`check`, one topic", ["check", str(BUILT_IN / TOPIC)], 3),
        ("`export`, one topic", [*export, "--topic", TOPIC], 3),
        ("`check`, once", ["check"], 1),
        ("`export`, once", export, 1),
    ):
        routes = [
            command([sys.executable, "-c", _MAIN.format(forks), *words], folder / "empty")
            for forks in (True, False)
        ]
        turns = [[route() for route in routes] for _ in range(runs)]  # a load falls on both
        with_fork, without = map(median, zip(*turns, strict=True))
        table.row(f"{what}, no fork", without, ("with fork", with_fork), 1.5)
