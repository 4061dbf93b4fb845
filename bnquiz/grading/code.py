"""From a learner's source to a verdict. The task's script does the judging, in a worker."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bnquiz.bank.lint import Finding
from bnquiz.bank.load import Bank, is_built_in
from bnquiz.bank.schema import Code
from bnquiz.grading.kind import AnswerKey, Kind
from bnquiz.grading.report import PATH_VARIABLE, Report
from bnquiz.grading.verdict import Outcome, Verdict
from bnquiz.lab.events import Job
from bnquiz.lab.lab import Lab
from bnquiz.lab.result import Result
from bnquiz.language import Text, tr
from bnquiz.parameters import substitute

SECONDS = 10.0

# The judge catches whatever a solution raises. These end the process, so it cannot report them.
_FATAL = {
    "time": Text(
        f"Your code was still running after {SECONDS:g} s. Is there an endless loop?",
        f"你的代码运行了 {SECONDS:g} 秒仍未结束，是不是有死循环？",
    ),
    "output": Text(
        "Your code printed too much, and was stopped. Is there an endless loop?",
        "你的代码输出过多，已被停止。是不是有死循环？",
    ),
    "memory": Text(
        "Your code took too much memory, and was stopped.", "你的代码占用内存过多，已被停止。"
    ),
    "crash": Text("Your code crashed the Python process.", "你的代码使 Python 进程崩溃了。"),
}
_JUDGE_FAILED = Text(
    "The judge itself failed, so this attempt does not count.", "判题程序自身出错，本次作答不计入。"
)


class CodeKind(Kind[Code]):
    def job_to_grade(self, text: str, file: Path | None = None) -> Job:
        """Each run of it draws fresh inputs, unless the variant has a seed."""
        script = substitute(self.variant.source, {"source": text})
        path, environment = str(self.question.script_path), {PATH_VARIABLE: str(file or "")}
        return Job(script, path, seconds=SECONDS, cpu_decides=True, environment=environment)

    def job_to_prove(self, text: str) -> Job:
        """For code that comes with the question."""
        return replace(self.job_to_grade(text), reusable=is_built_in(self.question.path))

    def grade(self, text: str, result: Result) -> Verdict:
        verdict = partial(Verdict, variant=self.variant, given=text, result=result)
        if report := report_of(result):
            outcome: Outcome = (
                "correct" if report.passed else "wrong" if report.readable else "invalid"
            )
            return verdict(
                outcome, mistake=report.mistake, further=report.further, message=report.message
            )
        failure = result.failure
        if failure and failure.cause in _FATAL:
            return verdict("wrong", message=_FATAL[failure.cause])
        stopped = failure and failure.cause == "cancelled" and failure.message
        return verdict("inconclusive", message=stopped or _JUDGE_FAILED)

    def why_unsettled(self, result: Result) -> Text | None:
        """With no answer to judge, the script judges the task's own solution."""
        failed = Text("Its solution did not pass.", "参考解答没有通过评测。")
        return None if result.reached_end else failed

    def key(self, result: Result | None, verdict: Verdict | None = None) -> AnswerKey:
        title = tr("A solution", "参考解答")
        return replace(super().key(result), title=title, solution=self.question.solution())

    def lint(self, bank: Bank) -> Iterable[Finding]:
        self.question.starter(), self.question.solution()  # each raises if it is missing
        return ()

    def prove(self, lab: Lab, result: Result) -> Iterator[Finding]:
        for field, source, due in (
            ("starter", self.question.starter(), "wrong"),
            ("solution", self.question.solution(), "correct"),
        ):
            got = self.grade(source, lab.run(self.job_to_prove(source)))
            if got.outcome != due:
                yield field, f"must be judged {due}, and is {got.outcome}. {got.message or ''}"
            elif due == "correct" and (report := report_of(got.result)) and report.note:
                yield field, str(report.note)


def report_of(result: Result | None) -> Report | None:
    """None if the judge did not finish."""
    if result is None or not result.reached_end:
        return None
    try:
        return msgspec.json.decode(result.values.get("report", ""), type=Report)
    except (msgspec.DecodeError, TypeError):
        return None
