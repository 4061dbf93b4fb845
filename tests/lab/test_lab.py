import math
import multiprocessing
import os
import queue
import subprocess
import sys
import threading
import time

import psutil
import pytest
import torch
from conftest import PATIENCE, is_gone, posix_only, wait_until

from bnquiz.lab import launch, limits
from bnquiz.lab.connection import Connection
from bnquiz.lab.events import NO_DEVICE, Job, Ready
from bnquiz.lab.lab import Lab
from bnquiz.language import Problem

SLEEP = [sys.executable, "-c", "import time; time.sleep(99)"]


def own(source, **more):
    return Job(source, own_code=True, **more)


def test_values_are_the_small_things_left_behind(lab):
    result = lab.run(
        own(
            "import torch, numpy\n"
            "n, flag, name, nan, _hidden = 1, True, '批', float('nan'), 2\n"
            "small, shape, scalar = torch.ones(1, 2), torch.ones(2, 3).shape, numpy.float32(2)\n"
            "big, long, meta = torch.ones(999), [0] * 999, torch.ones(1, device='meta')\n"
            "huge, kind, loop = 10**9999, numpy.ndarray, []\n"
            "loop.append(loop)"
        )
    )
    assert math.isnan(result.values.pop("nan"))
    assert result.values == {
        "n": 1, "flag": True, "name": "批", "small": [[1, 1]], "shape": [2, 3], "scalar": 2,
    }  # fmt: skip


def test_each_run_is_fresh_and_warm(lab):
    lab.run(own("import torch; torch.nn.BatchNorm1d = None"))
    source = (
        "import sys; warm = 'torch' in sys.modules; import torch, numpy; torch.nn.BatchNorm1d(1)"
    )
    source += "; a, b = torch.rand(1), numpy.random.rand()"
    first, second = (lab.run(own(source)) for _ in range(2))
    assert first.failure is None and first.values["warm"]
    assert first.values["a"] != second.values["a"] and first.values["b"] != second.values["b"]


def test_the_device_goes_into_the_source_and_the_one_used_is_reported(lab):
    used = lab.run(Job("import torch\ndevice = 'x'\nn = torch.ones(1, device=device).item()"))
    assert f'device = "{used.device}"' in used.source
    assert lab.run(Job("import torch\ndevice = 'x'\nt = torch.ones(1)")).device == "cpu"


def test_output_streams_and_a_run_can_be_cancelled(lab):
    heard = threading.Event()
    run = lab.submit(own("import os\nprint(os.getpid())\nwhile True: pass"), lambda _: heard.set())
    assert heard.wait(PATIENCE)
    run.cancel()
    result = run.future.result(PATIENCE)
    assert result.failure.cause == "cancelled"
    wait_until(lambda: is_gone(int(result.text())))


def test_all_output_is_caught(lab, capfd):
    result = lab.run(
        own(
            "import ctypes, os, subprocess, sys\n"
            "for i in range(3000): print(i)\n"
            "print('err', file=sys.stderr); os.system('echo child')\n"
            "ctypes.CDLL('ucrtbase' if os.name == 'nt' else None).puts(b'from C')\n"
            "subprocess.run([sys.executable, '-c', 'print(chr(947))']); print('批', end='')"
        )
    )
    assert all(part in result.text() for part in ("\n2999\n", "child", "from C", "γ", "批"))
    assert result.text("stderr") == "err\n"
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("source", "cause", "words"),
    [
        ("x = 1\n1 / 0", "error", 'line 2, in <module>\n    1 / 0'),
        ("def (", "error", "SyntaxError"),
        ("def f(): f()\nf()", "error", "RecursionError"),
        ("assert False", "assert", "did not hold"),
        ("import torch; torch.testing.assert_close(1, 2)", "error", "AssertionError"),
        ("raise RuntimeError('No CUDA GPUs are available')", "device", "asks for a GPU"),
        ("input()", "input", "no keyboard"),
        ("import sys; sys.exit(3)", "exit", "sys.exit(3)"),
        ("import faulthandler; faulthandler._sigsegv()", "crash", "crashed"),
        ("import os; os._exit(0)", "crash", "crashed"),
        pytest.param(
            "import os, time\nif os.fork(): os.abort()\ntime.sleep(99)", "crash", "crashed",
            marks=posix_only,
        ),
        ("while True: print('x' * 99)", "output", "output limit"),
        ("import os\nwhile True: os.write(1, b'x' * 9999)", "output", "output limit"),
        ("import torch; torch.ones(2**50)", "memory", "memory"),
        ("from bnquiz.language import Problem\nraise Problem('Plain.', '')", "error", "Plain."),
    ],
)  # fmt: skip
def test_runaway_code_ends_in_a_message(lab, source, cause, words):
    failure = lab.run(own(source)).failure
    assert failure.cause == cause and words in str(failure)
    assert "execute.py" not in str(failure)
    assert lab.run(own("ok = True")).values == {"ok": True}


@pytest.mark.parametrize("source", ["while True: pass", "10**10**9"])
def test_the_time_limit(lab, source):
    assert lab.run(own(source, seconds=0.3)).failure.cause == "time"


def test_progress_restarts_only_the_default_time_limit(lab, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 1.5)
    source = (
        "import time\nfrom bnquiz.lab import channel\nfrom bnquiz.figures.figure import Progress\n"
        "for i in range(20): time.sleep(0.1); channel.current.send(Progress('', i, 20))"
    )
    patient, strict = lab.submit(own(source)), lab.submit(own(source, seconds=1.5))
    assert patient.future.result().failure is None
    assert strict.future.result().failure.cause == "time"


@posix_only
def test_time_while_the_app_is_suspended_does_not_count():
    script = "import os, signal, time; os.kill(%d, signal.SIGSTOP); time.sleep(2.2)"
    code = (
        "import os; from bnquiz.lab import events, lab\n"
        f"job = events.Job({script!r} % os.getpid(), seconds=2)\n"
        "with lab.Lab(events.NO_DEVICE, spares=0) as it: print(it.run(job).failure)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as app:
        wait_until(lambda: psutil.Process(app.pid).status() == psutil.STATUS_STOPPED)
        time.sleep(2.1)
        psutil.Process(app.pid).resume()
        assert app.stdout.read() == "None\n"


def test_the_memory_limit(lab, monkeypatch):
    held = lab.run(own("import psutil; rss = psutil.Process().memory_info().rss")).values["rss"]
    monkeypatch.setattr(limits, "MEMORY_BYTES", held + 2**27)
    source = "import time\nblock = b'x' * 2**28\ntime.sleep(30)"
    assert lab.run(own(source)).failure.cause == "memory"


def test_a_crash_names_its_line(lab):
    printed = lab.run(own("import faulthandler\nfaulthandler._sigsegv()")).text()
    assert '"script.py", line 2' in printed and "Extension modules" not in printed


def test_sys_exit_0_is_no_failure_but_is_told(lab):
    result = lab.run(own("import sys; sys.exit()"))
    assert (result.failure, result.reached_end) == (None, False)
    assert "sys.exit(0)" in str(result.notes[0])


def test_child_processes_do_not_outlive_a_run(lab):
    source = (
        "import os, subprocess\n"
        f"pids = [subprocess.Popen({SLEEP}, start_new_session=s).pid for s in (0, 1)]\n"
        "if os.name == 'posix':\n"
        "    pids.append(int(subprocess.getoutput('sleep 99 >/dev/null 2>&1 & echo $!')))"
    )
    # Wine's console holds the worker's pipes, so there they go only at the time limit.
    pids = lab.run(own(source, seconds=PATIENCE / 4)).values["pids"]
    wait_until(lambda: all(map(is_gone, pids)))


@pytest.mark.skipif(torch.accelerator.is_available(), reason="needs a machine with no GPU")
@pytest.mark.parametrize(
    "call", ["ones(2).cuda()", "ones(2).to('mps')", "ones(2, device='mps')", "cuda.set_device(0)"]
)
def test_a_missing_gpu_is_named(lab, call):
    failure = lab.run(own(f"import torch\ntorch.{call}")).failure
    assert failure.cause == "device" and "line 2" in failure.traceback


WRITE = "f = open(PATH, 'w'); f.write('kept\\n')"
LEFT_OPEN = {
    "redirected": "import sys; sys.stdout = open(PATH, 'w'); print('kept')",
    "dup2": "import os; f = open(PATH, 'w'); os.dup2(f.fileno(), 1); print('kept')",
    "raises": f"def main():\n    {WRITE}; 1 / 0\nmain()",
    "raises in a cycle": f"def main():\n    {WRITE}; a = [f]; a.append(a); 1 / 0\nmain()",
    "exits": f"def main():\n    {WRITE}; raise SystemExit(2)\nmain()",
    "held by a library": f"import logging; {WRITE}; logging.Logger.mine = f; del f",
    "held by torch": f"import torch; {WRITE}; torch.Tensor.mine = lambda: 0",
    "a finalizer of a library's": "import json, os, weakref\n"
    "write = lambda _, file=open(PATH, 'wb', 0), write=os.write: write(file.fileno(), b'kept\\n')\n"
    "json.mine = type('Last', (), {'__' 'del__': write})()",
    "a log's buffer": "from logging import handlers, root, FileHandler\n"
    "root.addHandler(handlers.MemoryHandler(9, target=FileHandler(PATH))); root.warning('kept')",
    "excepthook": "import sys; f = open(PATH, 'w')\n"
    "sys.excepthook = lambda *_: print('kept', file=f); 1 / 0",
    "a child": f"import multiprocessing, time\ndef work(): time.sleep(0.3); {WRITE}; f.close()\n"
    "multiprocessing.Process(target=work).start()",
}


@pytest.mark.parametrize("source", LEFT_OPEN.values(), ids=LEFT_OPEN)
def test_files_are_written_out_as_under_python(lab, tmp_path, source):
    run = lab.submit(own(f"PATH = {str(tmp_path / 'out')!r}\n{source}"))
    run.future.result(PATIENCE)
    run.cancel()  # as the playground does when it moves on
    run.thread.join(PATIENCE)
    assert (tmp_path / "out").read_text() == "kept\n"


@pytest.mark.parametrize(
    "source",
    [
        "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('shown')",
        "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print('shown')",
        "out = open(1, 'w'); print('shown', file=out)",
        "import sys; sys.stdout = None; print('shown', file=sys.__stdout__)",
        "import threading; threading.Timer(0.1, print, ['shown']).start()",
        "import atexit; atexit.register(print, 'shown')",
        "import weakref; weakref.finalize(weakref, print, 'shown')",
        "word = 'shown'\nclass A:\n    def __del__(self): print(word)\na = A()",
    ],
)
def test_late_output_is_shown(lab, source):
    result = lab.run(own(source))
    assert result.text() in ("shown\n", f"shown{os.linesep}") and result.failure is None


@pytest.mark.parametrize("forks", [True, False], ids=["fork", "spare"])
def test_the_result_comes_before_the_exit_and_closing_waits_for_it(tmp_path, monkeypatch, forks):
    monkeypatch.setattr(launch, "CAN_FORK", launch.CAN_FORK and forks)
    (tmp_path / "slow.py").write_text(
        f"import os, time\nPATH = {str(tmp_path / 'out')!r}\n{WRITE}\n"
        "class Slow:\n"
        "    def __del__(self):\n"  # it spins, since some Pythons cannot sleep as they exit
        "        while not os.path.exists(PATH + '.go'): pass\n"
        "        end = time.monotonic() + 0.3\n"
        "        while time.monotonic() < end: pass\n"
        "        f.close(); os.rename(PATH, PATH + '.done')\n"
        "slow = Slow()"
    )
    with Lab(spares=1) as lab:
        assert lab.run(own("import slow", filename=str(tmp_path / "main.py"))).failure is None
        (tmp_path / "out.go").touch()
    assert (tmp_path / "out.done").read_text() == "kept\n"


def test_an_exit_that_hangs_meets_the_time_limit(lab, monkeypatch):
    monkeypatch.setattr(limits, "EXIT_SECONDS", 0)
    source = "class A:\n    def __del__(self):\n        while True: pass\na = A()"
    assert lab.run(own(source, seconds=1)).failure.cause == "time"


def test_a_script_that_is_stopped_keeps_what_it_wrote(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXIT_SECONDS", PATIENCE)
    heard = threading.Event()
    source = f"PATH = {str(tmp_path / 'out')!r}; {WRITE}; print()\nwhile True: pass"
    run = lab.submit(own(source), lambda _: heard.set())
    assert heard.wait(PATIENCE)
    run.cancel()
    run.thread.join(PATIENCE)
    assert (tmp_path / "out").read_text() == "kept\n"


def test_output_can_be_sent_to_nowhere(lab):
    assert not lab.run(own("import os; os.dup2(os.open(os.devnull, 1), 1); print(1)")).text()


SPAWNS = """\
import multiprocessing
SIZE = 3
class Point:
    def __init__(self): self.size = SIZE
def make(): return Point()
items = []
def unused(default=items): pass
if {}:
    with multiprocessing.get_context({!r}).Pool(1) as pool:
        size = pool.apply(make).size
"""


@pytest.mark.parametrize("method", sorted({*multiprocessing.get_all_start_methods()} - {"fork"}))
@pytest.mark.parametrize(
    ("name", "guard"),
    [("<stdin>", "True"), ("scratch.py", "True"), ("saved.py", "__name__ == '__main__'")],
)
def test_a_spawned_child_gets_the_code_that_runs(lab, tmp_path, name, guard, method):
    (tmp_path / "saved.py").write_text("raise SystemExit('an old version')")
    filename = name if name == "<stdin>" else str(tmp_path / name)
    result = lab.run(own(SPAWNS.format(guard, method), filename=filename, seconds=PATIENCE))
    assert (result.failure, result.text(), result.values["size"]) == (None, "", 3)


def test_a_dead_guard_stops_no_run():
    spawner = launch.Spawner([])
    spawner._guard.kill()
    spawner._guard.wait()
    greetings = queue.SimpleQueue()
    Connection(spawner, NO_DEVICE, lambda _, greeting: greetings.put(greeting))
    assert isinstance(greetings.get(timeout=PATIENCE), Ready)
    spawner.close()


def test_a_data_loader_may_use_workers(lab):
    source = (
        "import torch\n"
        "class Squares(torch.utils.data.Dataset):\n"
        "    def __len__(self): return 4\n"
        "    def __getitem__(self, i): return torch.tensor(i * i)\n"
        "how = dict(num_workers=1, multiprocessing_context='spawn')\n"
        "total = sum(torch.utils.data.DataLoader(Squares(), **how)).item()"
    )
    assert lab.run(own(source)).values == {"total": 14}


@pytest.mark.parametrize("forks", [True, False], ids=["fork", "spare"])
def test_nothing_is_left_when_the_app_is_killed(forks):
    # The power never lets go of the GIL, so no thread of the worker can step in.
    script = f"import subprocess; subprocess.Popen({SLEEP}); print(); 10**10**9"
    app = subprocess.Popen(
        [
            sys.executable,
            "-c",
            "from bnquiz.lab import events, lab, launch\n"
            f"launch.CAN_FORK &= {forks}\n"
            f"lab.Lab(spares=1).run(events.Job({script!r}), lambda _: print(flush=True))",
        ],
        stdout=subprocess.PIPE,
    )
    with app:
        app.stdout.readline()
        family = psutil.Process(app.pid).children(recursive=True)
        app.kill()
    assert len(family) >= 3
    wait_until(lambda: all(is_gone(process.pid) for process in family))


@pytest.mark.skipif(not launch.CAN_FORK, reason="kills the fork server")
def test_the_lab_recovers_when_its_processes_are_killed():
    with Lab(spares=1) as lab:
        server = psutil.Process(lab.start().result().pid).parent()
        for process in (server, *server.children()):
            process.kill()
        # A GPU's driver may hold a dead worker's pipes open for a while.
        wait_until(lambda: is_gone(server.pid) and all(w.gone for w in lab.placement.main._open))
        assert lab.run(Job("ok = True")).values == {"ok": True}


@pytest.mark.parametrize("device", ["cuda:99", "abacus"])
def test_a_missing_device_is_a_clear_error(device):
    with Lab(device, spares=0) as lab, pytest.raises(Problem, match=f"{device}.*--device cpu"):
        lab.run(Job("pass"))
