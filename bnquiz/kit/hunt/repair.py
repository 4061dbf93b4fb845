"""Judging one program: it runs, it behaves as the prompt says, and its own test still tests."""

import io
import json
from collections.abc import Callable
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec
import torch
from msgspec import Struct
from torch.nn.modules.module import register_module_parameter_registration_hook

from bnquiz.files import read_text
from bnquiz.grading.report import Evidence, Mark, Report
from bnquiz.kit.hunt.program import afresh, as_main, execute
from bnquiz.kit.judge.solution import describe, obstacle, own_traceback
from bnquiz.kit.judge.trials import plain_kernels
from bnquiz.language import Text

_RUNS = Text("The program runs", "程序能运行")
_TESTS = Text("main() still tests it", "main() 仍在做测试")
_MAX_PRINTED = 2000

Sabotage = Callable[[ModuleType], AbstractContextManager[Any]]


class Symptom(Exception):
    """What a check measured. It says what is seen, and leaves the cause to be found."""

    def __init__(self, en: str, zh: str) -> None:
        self.text = Text(en, zh)


class Hunt(Struct, frozen=True):
    names: list[str]  # that the program must keep, beside `main`
    observe: Callable[[ModuleType], Any]  # uses the program; each check gets what it returns
    checks: dict[Text, Callable[[Any], None]]  # each may raise a Symptom
    sabotage: dict[Text, Sabotage]  # by what it makes wrong; main() must notice each


def judge(hunt: Hunt, source: str | None, script: str, seed: int) -> str:
    """The report as JSON. With no source, judge the clean program beside the script, and print."""
    text = read_text(Path(script).with_suffix(".solution.py")) if source is None else source
    with plain_kernels(), as_main() as program:
        report = _Judgement(hunt, program, seed).report(text)
    if source is None:
        for mark in report.marks:
            print("pass" if mark.passed else "FAIL", mark.check.en)
        assert report.passed, report.message and report.message.en
    # A program may print or raise text that no encoding can hold.
    told = json.dumps(msgspec.to_builtins(report), ensure_ascii=False)
    return told.encode(errors="replace").decode()


class _Judgement:
    def __init__(self, hunt: Hunt, program: ModuleType, seed: int) -> None:
        self._hunt, self._program, self._seed = hunt, program, seed
        self._passed: dict[Text, bool] = {}
        self._errors: list[BaseException] = []
        self._heard = io.StringIO()  # one for all runs, since a logger keeps its first stream
        self._printed = ""
        self._built_a_model = False
        self._seen: Any = None

    def report(self, source: str) -> Report:
        checks = self._hunt.checks
        ran = self._try(_RUNS, self._run, source)
        self._printed = self._heard.getvalue()
        if ran and self._try(_RUNS, self._observe):
            for name, check in checks.items():
                self._try(name, check, self._seen)
            if not self._errors:
                self._try(_TESTS, self._still_tests)
        marks = [Mark(name, self._passed.get(name)) for name in (_RUNS, *checks, _TESTS)]
        printed = self._printed[:_MAX_PRINTED]
        if not self._errors:
            return Report(self._seed, "cpu", marks, printed=printed)
        error = self._errors[0]
        message = error.text if isinstance(error, Symptom) else describe(error)
        if ran and _TESTS not in self._passed:  # else the learner looks for it in main()'s output
            message = Text(
                f"{message.en} (On the judge's own inputs.)",
                f"{message.zh}（用的是评测程序自己的输入）",
            )
        if isinstance(error, Symptom):
            return Report(self._seed, "cpu", marks, message=message, printed=printed)
        return Report(
            self._seed,
            "cpu",
            marks,
            readable=not obstacle(error),
            message=message,
            evidence=Evidence(traceback=own_traceback(error)),
            printed=printed,
        )

    def _try(self, name: Text, step: Callable[..., None], *args: Any) -> bool:
        try:
            with redirect_stdout(io.StringIO()):
                step(*args)
            self._passed[name] = True
        except BaseException as error:
            self._errors.append(error)
            self._passed[name] = False
        return self._passed[name]

    def _run(self, source: str) -> None:
        def note(*_: object) -> None:
            self._built_a_model = True

        with register_module_parameter_registration_hook(note), afresh(0, self._heard):
            execute(source, self._program)
        torch.set_default_dtype(torch.float32)  # its settings are not the judge's
        for name in (*self._hunt.names, "main"):
            if not callable(getattr(self._program, name, None)):
                raise Symptom(f"The program no longer has {name}.", f"程序里已经没有 {name} 了。")

    def _observe(self) -> None:
        torch.default_generator.manual_seed(self._seed % 2**63)
        with torch.enable_grad():
            self._seen = self._hunt.observe(self._program)

    def _still_tests(self) -> None:
        """A test that was emptied, or that prints fixed numbers, says the same of broken code."""
        if not self._built_a_model:
            raise Symptom(
                "Running the program no longer tests anything.", "运行程序时已经不再做任何测试。"
            )
        for what, sabotage in self._hunt.sabotage.items():
            if not self._notices(sabotage):
                raise Symptom(
                    f"With {what.en} made wrong on purpose, main() reports nothing different. "
                    "Keep the whole of its test.",
                    f"故意把{what.zh}改错之后，main() 的输出没有任何不同。请保留完整的测试。",
                )

    def _notices(self, sabotage: Sabotage) -> bool:
        start = self._heard.tell()
        try:
            with sabotage(self._program), afresh(0, self._heard):
                self._program.main()
        except (Exception, SystemExit):  # such as an assert that the learner added
            return True
        lines = self._heard.getvalue()[start:].splitlines()
        return not set(lines) <= set(self._printed.splitlines())
