"""No wrong verdict and no wrong name, for any task, over several seeds."""

import os

import pytest
import torch

from . import batchnorm_solutions as batchnorm
from . import other_solutions as others
from .sources import BANK, judged

SEEDS = range(int(os.environ.get("BNQUIZ_TEST_SEEDS", "4")))
TASKS = [question.id for question in BANK.questions if question.kind == "code"]


def right():
    for id in TASKS:
        yield pytest.param(id, BANK.get(id).solution(), id=f"{id}-own")
    for name, source in batchnorm.RIGHT.items():
        yield pytest.param("write-batchnorm", source, id=name)
    for id, sources in others.RIGHT.items():
        yield from (pytest.param(id, source, id=f"{id}-{i}") for i, source in enumerate(sources))


def faulty():
    for name, fault in batchnorm.FAULTY.items():
        if "torch.jit.script" not in fault[0] or hasattr(torch.jit, "script"):  # 2.16 has none
            yield pytest.param("write-batchnorm", *fault, id=name)
    for id, faults in others.FAULTY.items():
        yield from (pytest.param(id, *fault, id=f"{id}-{i}") for i, fault in enumerate(faults))


def test_every_task_has_solutions_here():
    assert set(TASKS) == {"write-batchnorm", *others.RIGHT} == {"write-batchnorm", *others.FAULTY}


@pytest.mark.parametrize(("id", "source"), list(right()))
def test_a_right_solution_passes(id, source):
    for seed in SEEDS:
        report = judged(id, source, seed)
        assert report.passed, (seed, report.message)


@pytest.mark.filterwarnings("ignore:`torch.jit.script` is deprecated")
@pytest.mark.parametrize(("id", "source", "mistake"), list(faulty()))
def test_a_faulty_solution_fails_under_its_own_name(id, source, mistake):
    names = (mistake or "").split()
    assert set(names) <= BANK.mistakes.keys()
    for seed in SEEDS:
        report = judged(id, source, seed)
        assert report.readable and not report.passed, (seed, report.message)
        assert report.mistakes == names, (seed, report.message)
        assert report.message.en != report.message.zh


@pytest.mark.parametrize("id", TASKS)
def test_a_starter_loads_and_fails(id):
    for seed in SEEDS:
        report = judged(id, BANK.get(id).starter(), seed)
        assert report.readable and not report.passed, (seed, report.message)
