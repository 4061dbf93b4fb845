import threading

import pytest
from conftest import PATIENCE, first, is_gone, job_for, wait_until
from msgspec.structs import replace

from bnquiz.bank import load
from bnquiz.bank.load import Bank
from bnquiz.bank.variant import draw
from bnquiz.cli.options import KIT
from bnquiz.grading.kinds import kind_of
from bnquiz.grading.proof import check
from bnquiz.lab import launch
from bnquiz.lab.events import Job
from bnquiz.lab.lab import Lab

HEAD = """\
import math, numpy, os, random, sys, threading, warnings, torch
from torch import nn
from bnquiz.kit import plot
pid = os.getpid()
"""


def ours(source="", **more):
    return Job(HEAD + source, reusable=True, **more)


def pid_of(lab, job):
    return lab.run(job).values["pid"]


@pytest.fixture(scope="module")
def lab():
    with Lab("cpu", preload=KIT) as lab:
        yield lab


@pytest.mark.parametrize("forks", [True, False], ids=["fork", "spare"])
def test_only_our_scripts_share_a_worker(monkeypatch, forks):
    monkeypatch.setattr(launch, "CAN_FORK", launch.CAN_FORK and forks)
    with Lab("cpu", spares=2) as lab:
        kept = pid_of(lab, ours())
        other = lab.run(ours("warm = 'torch._dynamo' in sys.modules", own_code=True)).values
        assert other["warm"] and other["pid"] != kept == pid_of(lab, ours())


def test_the_next_fresh_worker_is_started_ahead(lab):
    for job in (ours(), ours(own_code=True), ours(trace=True), replace(ours(), reusable=False)):
        lab.run(job)
        wait_until(lambda: sum(not w.taken for w in lab.placement.main._idle) == 2)
        fresh = [w.ready.pid for w in lab.placement.main._idle if not w.taken]
        assert (pid_of(lab, job) in fresh) == (job != ours())


def test_which_jobs_are_ours(bank, monkeypatch, tmp_path):
    number, task = draw(first(bank, "number")), kind_of(draw(first(bank, "code")))
    hunt = kind_of(draw(first(bank, "hunt")))
    assert job_for(number).reusable
    for job in (task.job_to_grade("pass"), hunt.job_to_grade("pass"), hunt.job_to_show()):
        assert not job.reusable
    monkeypatch.setattr(load, "_RESOLVED", tmp_path)
    assert not (job_for(number).reusable or task.job_to_prove("pass").reusable)


FORWARD = "nn.BatchNorm1d(1)(torch.tensor([[1.0], [3.0]]))"
STATE = {  # a change, and what would show it
    "grad mode": ("torch.set_grad_enabled(False)", "torch.is_grad_enabled()"),
    "dtype": ("torch.set_default_dtype(torch.float64)", "str(torch.ones(1).dtype)"),
    "device": ("torch.set_default_device('meta')", "str(torch.ones(1).device)"),
    "threads": ("torch.set_num_threads(2)", "torch.get_num_threads()"),
    "printing": ("torch.set_printoptions(precision=1)", "str(torch.tensor(1 / 3))"),
    "hook": ("nn.modules.module.register_module_forward_hook(lambda m, x, y: y * 2)", FORWARD),
    "function": ("nn.functional.batch_norm = lambda x, *_: x", FORWARD),
    "inherited method": ("nn.BatchNorm1d.forward = lambda _, x: x", FORWARD),
    "constant": ("math.pi = torch.ones(2)", "math.pi"),
    "deleted": ("del torch.Tensor.norm", "hasattr(torch.Tensor, 'norm')"),
    "plot": ("plot._progress_sent['a'] = 1", "len(plot._progress_sent)"),
    "warning filter": ("warnings.simplefilter('ignore')", "warnings.warn('hear')"),
    "warning shown": ("nn.Softmax()(torch.ones(1))", "nn.Softmax()(torch.ones(1))"),
    "environment": ("os.environ['LEFT'] = '1'; os.chdir('/')", "os.getenv('LEFT', os.getcwd())"),
    "output": ("os.write(1, b'raw'); print(end='a'); sys.stdout = None", "os.write(1, b'b')"),
    "names": ("left = 1", "['left' in globals(), len(sys.path)]"),
}


@pytest.mark.parametrize(("change", "sign"), STATE.values(), ids=STATE)
def test_no_state_is_carried_over(lab, change, sign):
    before = lab.run(ours(f"seen = {sign}"))
    assert lab.run(ours(change)).failure is None
    after = lab.run(ours(f"seen = {sign}"))
    assert (after.values, after.blocks, after.failure) == (before.values, before.blocks, None)


def test_a_seed_is_not_carried_over(lab):
    draws = "drawn = [torch.rand(2), random.random(), numpy.random.rand()]\n"
    job = ours(draws + "torch.manual_seed(0); random.seed(0); numpy.random.seed(0)")
    _, one, other = (lab.run(job).values for _ in range(3))
    assert one["pid"] == other["pid"]
    assert all(a != b for a, b in zip(one["drawn"], other["drawn"], strict=True))


@pytest.mark.parametrize(
    "job",
    [
        ours("assert False"),
        ours("while True: pass", seconds=0.2),
        ours("threading.Timer(99, print).start()"),
        ours("sys.mode = torch.inference_mode(); sys.mode.__enter__()"),
        ours("torch.autocast('cpu').__enter__()"),
    ],
    ids=["failure", "limit", "thread", "inference mode", "autocast"],
)
def test_a_worker_in_doubt_is_replaced(lab, job):
    kept = pid_of(lab, ours())
    run = lab.submit(job)
    run.thread.join(PATIENCE)
    wait_until(lambda: is_gone(kept))
    assert pid_of(lab, ours()) == pid_of(lab, ours())


def test_so_is_one_whose_run_was_cancelled(lab):
    kept, heard = pid_of(lab, ours()), threading.Event()
    run = lab.submit(ours("print()\nwhile True: pass"), lambda _: heard.set())
    assert heard.wait(PATIENCE)
    run.cancel()
    wait_until(lambda: is_gone(kept))


@pytest.mark.parametrize("polluter", ["a", "z"])
def test_check_finds_a_script_that_depends_on_another(bank, tmp_path, monkeypatch, polluter):
    real, folder = bank.get("running-mean-one-step"), tmp_path / "bank"
    folder.mkdir()
    (folder / "topic.toml").write_bytes((real.path.parent / "topic.toml").read_bytes())
    for id, more in {
        polluter: "json.left = 1",  # where no reset looks
        "m": "found = hasattr(json, 'left')",
        "n": "chance = torch.rand(1)",
    }.items():
        (folder / f"{id}.toml").write_bytes(real.path.read_bytes())
        (folder / f"{id}.py").write_text(f"{real.script()}\nimport json\n{more}\n", "utf-8")
    monkeypatch.setattr(load, "_RESOLVED", folder)
    with Lab("cpu", preload=KIT) as lab:  # its own, since `check` keeps two workers for good
        _, faults = check(Bank([folder]), lab, None, 0, lambda *_: None)
    found = [(fault.path.stem, fault.message[:8]) for fault in faults if fault.field == "order"]
    assert found == [("m", "found is")]
