"""From a learner's source, through a worker, to a verdict and its view."""

import json
import subprocess
import sys

import pytest
import torch
from conftest import as_text
from msgspec.structs import replace
from rich.cells import cell_len

from bnquiz.bank.variant import draw
from bnquiz.grading.code import report_of
from bnquiz.grading.kinds import kind_of
from bnquiz.kit.judge import Check, Shortcuts, Task, case, judge
from bnquiz.lab.lab import Lab
from bnquiz.language import Text
from bnquiz.render.judged import report_view

from .batchnorm_solutions import FAULTY, FORWARD, own
from .sources import BANK, edit, judged

QUESTION = BANK.get("write-batchnorm")


@pytest.fixture
def verdict_on(lab):
    def verdict_on(source, variant=None, seconds=60):
        variant = variant or draw(QUESTION)
        job = replace(kind_of(variant).job_to_grade(source), seconds=seconds)
        return kind_of(variant).grade(source, lab.run(job))

    return verdict_on


def in_forward(statement):
    source = own(FORWARD, f"{FORWARD}        {statement}\n")
    return source, source[: source.index(statement)].count("\n") + 1


def shown(verdict):
    text = as_text(report_view(verdict), 76)
    assert max(map(cell_len, text.split("\n"))) <= 76
    return text


def test_a_right_solution_is_correct(verdict_on):
    verdict = verdict_on(own())
    assert (verdict.outcome, verdict.message, verdict.given) == ("correct", None, own())
    assert "✗" not in shown(verdict) and "✓ Gradients" in shown(verdict)


def test_a_failure_shows_the_smallest_input_and_both_results(verdict_on, lang):
    verdict = verdict_on(FAULTY["unbiased throughout"][0])
    assert (verdict.outcome, verdict.mistake) == ("wrong", "unbiased-normaliser")
    text = shown(verdict)
    assert "# (2, 1)" in text and "layer = BatchNorm(1, eps=1e-5)" in text
    assert "0.7071" in text and "0.9999" in text
    assert ("最小的出错输入" if lang == "zh" else "Smallest input that fails") in text


def test_the_failing_input_can_be_pasted_under_the_solution():
    source = FAULTY["unbiased throughout"][0]
    evidence, names = judged("write-batchnorm", source).evidence, {}
    exec(f"{source}\n{evidence.code}", names)
    yours = [float(row.yours) for row in evidence.rows]
    assert names["y"].flatten().tolist() == pytest.approx(yours, abs=1e-5)


def test_inputs_are_fresh_unless_a_seed_is_given(verdict_on):
    def inputs(seed):
        verdicts = [verdict_on(FAULTY["eps fixed"][0], draw(QUESTION, seed)) for _ in range(3)]
        return {report_of(verdict.result).evidence.code for verdict in verdicts}

    assert len(inputs(None)) > 1
    assert len(inputs(7)) == 1


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import torch\n\ndef broken(:\n", "line 3"),
        ("if True:\r\npass\r\n", "line 2"),
        ("  ```python\n  x = 1\n  def broken(:\n  ```", "line 3"),
        ("x = 1\0", "line 1"),
        ("", "class named BatchNorm"),
        ("\nimport no_such_module\n" + own(), "Line 2: There is no module no_such_module"),
        (in_forward("import no_such_module")[0], "There is no module no_such_module"),
        ("BatchNorm = 3", "class named BatchNorm"),
        (own("class BatchNorm", "class MyNorm"), "class named BatchNorm"),
    ],
)
def test_unreadable_code_is_invalid(verdict_on, source, words):
    verdict = verdict_on(source)
    assert verdict.outcome == "invalid" and words in verdict.message.en


@pytest.mark.parametrize(
    ("line", "mark", "plain"),
    [
        ("f(eps=1e-5，momentum=0.1)", "，", ","),
        ("if x：", "：", ":"),
        ("f(x）", "）", ")"),
        ("x。mean()", "。", "."),
        ("f(“a”)", "“", '"'),
        ('f("a”)', "”", '"'),
    ],
)
def test_full_width_punctuation_is_named(line, mark, plain):
    report = judged("write-batchnorm", f"\n{line}\n")
    assert not report.readable
    assert f"line 2: {mark} is full-width" in report.message.en
    assert f"Type {plain} " in report.message.en and "全角" in report.message.zh


@pytest.mark.parametrize("line", ["f('均值，方差' 1)  # 注意：", "f('均值，方差)"])
def test_punctuation_in_strings_and_comments_is_not_blamed(line):
    report = judged("write-batchnorm", line)
    assert not report.readable and "full-width" not in report.message.en


@pytest.mark.parametrize(
    "statement",
    [
        "1 / 0",
        "raise SystemExit(0)",
        "raise KeyboardInterrupt",
        "input()",
        "x.view(7, 11)",
        "self.forward(x)",
        "raise ValueError('\\ud800[/x]\\x1b[2J')",
    ],
)
def test_what_a_solution_raises_points_at_its_line(verdict_on, statement):
    source, line = in_forward(statement)
    verdict = verdict_on(source)
    assert (verdict.outcome, verdict.mistake) == ("wrong", None)
    assert f"Line {line} " in verdict.message.en
    text = shown(verdict)
    assert f"line {line}, in forward" in text and statement in text
    assert "bnquiz" not in text and "\x1b" not in text


def test_an_error_as_it_loads_is_wrong(verdict_on):
    verdict = verdict_on("\n1 / 0\n" + own())
    assert verdict.outcome == "wrong"
    assert "Line 2 raised ZeroDivisionError" in verdict.message.en


@pytest.mark.parametrize("value", ["(x, x)", "'y'", "x.to_sparse()", "x * 1j", "x[:0]", "10**999"])
def test_any_returned_value_gets_a_verdict(value):
    report = judged("write-batchnorm", in_forward(f"return {value}")[0])
    assert not report.passed and report.message.en.startswith(("y: yours", "y.shape: yours"))


def test_a_missing_attribute_is_named():
    report = judged("write-batchnorm", own("running_var", "spread"))
    assert "running_var (or moving_var)" in report.message.en


def test_an_endless_loop_is_wrong(verdict_on):
    verdict = verdict_on(in_forward("while True: pass")[0], seconds=1)
    assert verdict.outcome == "wrong" and "endless loop" in verdict.message.en


def test_a_crash_is_wrong_and_keeps_the_prints(verdict_on):
    verdict = verdict_on(in_forward("print('so far'); import os; os._exit(0)")[0])
    assert verdict.outcome == "wrong" and "crashed" in verdict.message.en
    assert "so far" in shown(verdict)


def test_a_segmentation_fault_points_at_its_line(verdict_on):
    source, line = in_forward("import ctypes; ctypes.c_char.from_address(1).value")
    verdict = verdict_on(source)
    assert verdict.outcome == "wrong"
    assert f"line {line} in forward" in shown(verdict) and "bnquiz" not in shown(verdict)


def test_prints_are_those_of_the_failing_input_and_bounded(verdict_on):
    source = edit(
        FAULTY["unbiased throughout"][0], FORWARD, FORWARD + "        print('got', x.shape)\n"
    )
    text = shown(verdict_on(source + "print('[bold]line\\n' * 50)"))
    assert text.count("got") == 1 and "got torch.Size([2, 1])" in text
    assert 1 < text.count("[bold]line") < 12


def test_a_cancelled_run_does_not_count(lab):
    variant, source = draw(QUESTION), "while True: pass"
    run = lab.submit(kind_of(variant).job_to_grade(source))
    run.cancel()
    assert not kind_of(variant).grade(source, run.future.result()).counts


def test_a_failure_of_the_oracle_is_inconclusive(verdict_on):
    variant = draw(BANK.get("write-batchnorm-eval"))
    broken = replace(variant, source=edit(variant.source, "F.batch_norm(", "F.no_such_thing("))
    verdict = verdict_on(variant.question.solution(), broken)
    assert verdict.outcome == "inconclusive" and "no_such_thing" in shown(verdict)


def test_code_that_fails_only_off_the_cpu_passes_with_a_note():
    # "cpu:0" takes the path of any other device, where a torch function mode places new tensors.
    source, _ = in_forward("assert not torch.overrides.has_torch_function([x])")
    report = judged("write-batchnorm", source, device="cpu:0")
    assert report.passed and report.device == "cpu" and "cpu:0" in report.note.en
    assert judged("write-batchnorm", own(), device="cpu:0").note is None
    wrong = judged("write-batchnorm", FAULTY["eps fixed"][0], device="cpu:0")
    assert (wrong.passed, wrong.mistake, wrong.device) == (False, "eps-ignored", "cpu:0")


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine with no CUDA")
def test_asking_for_a_missing_gpu_costs_no_attempt(verdict_on):
    for source in (in_forward("x = x.cuda()")[0], own() + "\ntorch.ones(1).cuda()"):
        verdict = verdict_on(source)
        assert verdict.outcome == "invalid" and "asks for a GPU" in verdict.message.en


@pytest.fixture(scope="module")
def gpu():
    with Lab("cpu:0", spares=1) as lab:
        yield lab


OFF_THE_CPU = "vars(__import__('__main__')).get('device') == 'cpu:0'"


@pytest.mark.parametrize(
    ("statement", "outcome"),
    [
        (f"if {OFF_THE_CPU}: import os; os.abort()", "correct"),
        (f"while {OFF_THE_CPU}: import time; time.sleep(1)", "correct"),
        ("import os; os.abort()", "wrong"),
    ],
)
def test_the_cpu_decides_when_a_run_dies_on_the_device(gpu, statement, outcome):
    variant, source = draw(QUESTION), in_forward(statement)[0]
    job = replace(kind_of(variant).job_to_grade(source), seconds=5)
    verdict = kind_of(variant).grade(source, gpu.run(job))
    assert verdict.outcome == outcome and 'device = "cpu"' in verdict.result.source
    assert "failed on cpu:0" in verdict.result.notes[0].en


def test_the_cpu_decides_when_the_oracle_fails_on_the_device(cli, tmp_path, alter_worker):
    alter_worker(
        "import torch.nn.functional as F\n"
        "real = F.batch_norm\n"
        f"F.batch_norm = lambda x, *a, **k: 1 / 0 if {OFF_THE_CPU} else real(x, *a, **k)"
    )
    answered = cli("answer", QUESTION.id, own(), "--device", "cpu:0", "--json")
    assert answered.exit_code == 0 and "on the CPU" in json.loads(answered.stdout)["notes"][0]


def test_the_script_runs_under_plain_python():
    done = subprocess.run([sys.executable, QUESTION.script_path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "pass Gradients" in done.stdout


def test_show_keeps_the_solution_back(cli):
    shown = json.loads(cli("show", "write-batchnorm", "--json").stdout)
    assert shown["params"] == {"device": "cpu", "seed": None, "source": None}
    assert "lerp" in QUESTION.solution() and "lerp" not in json.dumps(shown)


def test_check_wants_a_failing_starter_and_a_passing_solution(cli, tmp_path):
    task = BANK.get("write-running-update")
    files = {
        "toml": task.path.read_text("utf-8"),
        "py": task.script(),
        "starter.py": task.solution(),
        "solution.py": task.solution(),
    }
    (folder := tmp_path / "momentum").mkdir()

    def faults(**changes):
        for suffix, text in (files | changes).items():
            (folder / f"mine.{suffix}").write_text(text, "utf-8")
        return cli("check", folder, "--seeds", 0).stdout

    assert "starter: must be judged wrong, and is correct" in faults()
    assert "script: Traceback" in faults(**{"solution.py": task.starter()})


@pytest.mark.parametrize(
    ("forbidden", "body"), [(torch.var, "torch.var(x)"), (torch.Tensor.var, "x.var()")]
)
def test_a_function_written_in_c_can_be_forbidden(forbidden, body):
    cases = [case("y = spread(x)", x=torch.arange(4.0))]
    checks = [Check(Text("Value", "数值"), cases, ["y"])]
    task = Task("spread", lambda x: x.std() ** 2, checks, Shortcuts(cases, False, [forbidden]))

    def mistake(body):
        source = f"import torch\ndef spread(x): return {body}"
        return json.loads(judge(task, source, "", "cpu", 0))["mistake"]

    assert (mistake(body), mistake("x.std().square()")) == ("built-in-called", None)
