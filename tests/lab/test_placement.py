"""The accelerator here is "cpu:0", which waits at a gate as a GPU does for its context."""

import pytest
from conftest import PATIENCE, first, job_for, wait_until
from msgspec.structs import replace

from bnquiz.bank.variant import draw
from bnquiz.lab.events import Job
from bnquiz.lab.lab import Lab
from bnquiz.lab.placement import why_not_on
from bnquiz.tui.playground import buffers
from bnquiz.tui.playground.bench import Playground

WHERE = Job("device = 'x'", reusable=True)


@pytest.fixture
def gate(alter_worker, tmp_path):
    alter_worker(
        "import os, sys, time\n"
        "if 'bnquiz.lab.processes' not in sys.orig_argv:\n"
        "    from bnquiz.lab import device\n"
        "    def start(name):\n"
        f"        while name != 'cpu' and not os.path.exists({str(tmp_path / 'gate')!r}):\n"
        "            time.sleep(0.01)\n"
        "        return name\n"
        "    device.start, device.accelerator = start, lambda: 'cpu:0'"
    )
    return tmp_path / "gate"


def on_accelerator(lab, job):
    wait_until(lambda: any(job.reusable or not w.taken for w in lab.placement._accelerator._idle))
    return lab.run(job)


async def test_auto_is_the_cpu_until_the_accelerator_is_ready(gate, drive):
    with Lab(spares=2) as lab:
        assert lab.run(WHERE).values == {"device": "cpu"}
        async with drive(lambda: Playground(buffers.scratch()), lab=lab) as ui:
            for words in ("✓", "cpu · torch", 'device = "cpu"'):
                await ui.see(words)
            gate.touch()
            await ui.see("cpu:0 · torch")
            await ui.press("ctrl+r")
            await ui.see('device = "cpu:0"')
        assert on_accelerator(lab, WHERE).values == {"device": "cpu:0"}


def test_what_fails_on_the_accelerator_is_repeated_on_the_cpu(gate, bank, tmp_path):
    gate.touch()
    job = job_for(variant := draw(first(bank, "number", form="value")))
    with Lab(spares=2) as lab:
        assert lab.placement.best.result(PATIENCE).device == "cpu:0"
        unusable = f"{variant.question.spec.answer} = float('nan')"
        for fault in ("import os; os.abort()", "assert False", unusable):
            source = f"{job.source}\nif device != 'cpu': {fault}"
            result = on_accelerator(lab, replace(job, source=source))
            assert job.settles(result) and 'device = "cpu"' in result.source
            assert "failed on cpu:0" in result.notes[0].en
        # The learner's code may have written files, so it never runs twice.
        log = tmp_path / "log"
        source = f"print('cuda', file=open({str(log)!r}, 'a'), flush=True); assert False"
        assert on_accelerator(lab, Job(source, own_code=True)).failure
        assert log.read_text() == "cuda\n"


def test_a_one_shot_command_starts_no_accelerator_and_says_where_it_ran(gate, cli):
    ran = cli("run", "running-mean-one-step")
    assert (ran.exit_code, ran.stderr) == (0, "Ran on cpu.\n")


def test_a_gpu_that_cannot_start_gives_way_to_the_cpu(alter_worker):
    alter_worker("from bnquiz.lab import device; device.accelerator = lambda: 'cuda:99'")
    with Lab(spares=1) as lab:
        assert lab.placement.best.result(PATIENCE).device == "cpu"
        result = lab.run(WHERE)
    assert result.values == {"device": "cpu"} and "runs on the CPU" in str(result.notes[0])


def test_what_mps_cannot_do_moves_to_the_cpu(alter_worker):
    alter_worker("from bnquiz.lab import device; device.start = lambda _: 'mps'")
    with Lab("mps", spares=0) as lab:
        result = lab.run(Job("import torch\ndevice = 'x'\ntorch.ones(1, device=device).double()"))
    assert (result.failure, result.device) == (None, "cpu") and "float64" in str(result.notes[0])


@pytest.mark.parametrize(
    "id", ["dtypes-under-autocast", "buffers-in-bfloat16", "train-cnn", "training-mode-psnr"]
)
def test_scripts_that_meet_the_faults_of_mps_are_kept_off_it(bank, id):
    source, plain = bank.get(id).script(), bank.get("running-mean-one-step").script()
    assert why_not_on("mps", source) and not (
        why_not_on("cuda", source) or why_not_on("mps", plain)
    )
