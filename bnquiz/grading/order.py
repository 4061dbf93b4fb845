"""Proving that scripts which share a worker do not affect each other.

They run first to last in one worker and last to first in another, so that each of them runs both
with and without any other before it.
"""

import json
from collections.abc import Callable, Sequence
from uuid import uuid4

from msgspec.structs import replace

from bnquiz.lab.events import Job
from bnquiz.lab.lab import Lab, in_parallel
from bnquiz.lab.result import Result

# What a script leaves to chance must not pass for an effect of the order.
_SAME_CHANCES = (
    "import numpy, random, torch; numpy.random.seed(0); random.seed(0); torch.manual_seed(0); "
    "del numpy, random, torch"
)


def run_both_ways(
    lab: Lab, jobs: Sequence[Job], on_run: Callable[[], None]
) -> list[tuple[Result, Result]]:
    def in_turn(jobs: Sequence[Job]) -> list[Result]:
        lane, results = uuid4().hex, []
        for job in jobs:
            results.append(lab.run(replace(job, lane=lane, prelude=_SAME_CHANCES)))
            on_run()
        return results

    forwards, backwards = in_parallel(in_turn, [jobs, jobs[::-1]])
    return list(zip(forwards, backwards[::-1], strict=True))


def difference(one: Result, other: Result) -> str | None:
    """The first thing in which two runs of a script differ."""
    first, second = _observed(one), _observed(other)
    for name in first | second:
        if (a := first.get(name, "unset")) != (b := second.get(name, "unset")):
            return f"{name} is {a[:60]} in one order of the scripts, and {b[:60]} in the other"
    return None


def _observed(result: Result) -> dict[str, str]:
    seen = {"the failure": result.failure and result.failure.cause, **result.values}
    seen["what it prints"] = result.text() + result.text("stderr")
    return {name: json.dumps(value) for name, value in seen.items()}  # as text, NaN equals NaN
