"""Judging one solution: from its source to the report."""

import json
import warnings
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bnquiz import snippets
from bnquiz.files import read_text
from bnquiz.grading.report import Evidence, Report
from bnquiz.kit.judge import libraries
from bnquiz.kit.judge.interface import mismatch
from bnquiz.kit.judge.marking import Marking
from bnquiz.kit.judge.solution import describe, load, obstacle, own_traceback, recording_prints
from bnquiz.kit.judge.task import Subject, Task
from bnquiz.kit.judge.trials import plain_kernels
from bnquiz.language import Text

_MAX_PRINTED = 2000


def judge(task: Task, source: str | None, script: str, device: str, seed: int) -> str:
    """The report as JSON. With no source, judge the solution beside the script, and print."""
    stem = script.removesuffix(".py")
    snippet = snippets.read(read_text(Path(f"{stem}.solution.py")) if source is None else source)
    starter = read_text(path) if (path := Path(f"{stem}.starter.py")).is_file() else ""
    with plain_kernels():
        report = _load_and_judge(task, snippet.code, starter, device, seed)
        if report.device != "cpu" and not report.passed:
            on_cpu = _load_and_judge(task, snippet.code, starter, "cpu", seed)
            report = _second_opinion(report, on_cpu)
    report = replace(report, told=snippet.notes + report.told)
    if source is None:
        for mark in report.marks:
            print("pass" if mark.passed else "FAIL", mark.check.en)
        assert report.passed, report.message and report.message.en
    # A solution may print or raise text that no encoding can hold.
    return (
        json.dumps(msgspec.to_builtins(report), ensure_ascii=False)
        .encode(errors="replace")
        .decode()
    )


def _load_and_judge(task: Task, source: str, starter: str, device: str, seed: int) -> Report:
    try:
        with recording_prints() as heard:
            subject, told = load(source, task.name, starter)
    except BaseException as error:
        report = Report(
            seed,
            device,
            readable=not obstacle(error),
            message=describe(error),
            evidence=Evidence(traceback=own_traceback(error)),
        )
    else:
        report = _in_its_library(task, subject, source, device, seed)
        # Asked only now, so that no signature which serves the checks is turned back.
        if not report.passed and (other := mismatch(task.name, subject, source, starter)):
            report = Report(seed, device, readable=False, message=other)
        report = replace(report, told=told + report.told)
    printed = heard.getvalue()[:_MAX_PRINTED] + report.printed[:_MAX_PRINTED]
    return replace(report, printed=printed)


def _in_its_library(task: Task, subject: Subject, source: str, device: str, seed: int) -> Report:
    def on_tensors() -> Report:
        return Marking(task, subject, device, seed).report()

    def on_arrays() -> Report:
        without_autograd, told = libraries.for_arrays(task)
        report = Marking(without_autograd, libraries.with_arrays(subject), "cpu", seed).report()
        code = report.evidence.code.replace("torch.tensor(", "np.array(")
        return replace(report, told=[told], evidence=replace(report.evidence, code=code))

    imported = libraries.imported_by(source) if task.numpy else set()
    if "numpy" not in imported:
        return on_tensors()
    # Either import may be a leftover. The code shows by its names, or by raising, what it wants.
    used = libraries.used_by(subject)
    is_unclear = "torch" in imported and "torch" not in used
    is_numpy = "torch" not in imported or (is_unclear and "numpy" in used)
    first, second = (on_arrays, on_tensors) if is_numpy else (on_tensors, on_arrays)
    report = first()
    if not (is_unclear or report.evidence.traceback):
        return report
    with warnings.catch_warnings(action="ignore"):  # of a library that it may not be meant for
        other = second()
    sounds_like_numpy = "numpy" in used or "axis=" in source
    if report.passed:
        return libraries.right_in_one(report, other, sounds_like_numpy)
    if other.passed:
        return libraries.right_in_one(other, report, sounds_like_numpy)
    return other if report.evidence.traceback and not other.evidence.traceback else report


def _second_opinion(on_device: Report, on_cpu: Report) -> Report:
    """No prompt asks for code that suits a GPU, so the verdict may not depend on having one."""
    if on_device.message and on_cpu.passed:
        device, message = on_device.device, on_device.message
        note = Text(
            f"Your code is right on the CPU. It did not pass on {device}: {message.en}",
            f"你的代码在 CPU 上是正确的，但在 {device} 上没有通过：{message.zh}",
        )
        return replace(on_cpu, note=note)
    on_both = [
        ([mark.passed for mark in report.marks], report.message, report.mistakes)
        for report in (on_device, on_cpu)
    ]
    return on_device if on_both[0] == on_both[1] else on_cpu
