"""What each kind of question must say for itself, and the key that every view shows."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bnquiz.bank.claims import unmarked
from bnquiz.bank.lint import Finding
from bnquiz.bank.load import Bank, is_built_in
from bnquiz.bank.printed import worded
from bnquiz.bank.schema import Spec
from bnquiz.bank.variant import Variant
from bnquiz.grading.verdict import Verdict
from bnquiz.lab.events import Job, Printed
from bnquiz.lab.lab import Lab
from bnquiz.lab.result import Block, Result
from bnquiz.language import Problem, Text

S = TypeVar("S", bound=Spec)


class Statement(Struct, frozen=True):
    """An option or a key point."""

    label: str
    text: str
    note: str  # why an option is true or false; what proves a point
    holds: bool = True
    picked: bool = False
    is_key: bool = False


class AnswerKey(Struct, frozen=True):
    """In the current language."""

    variant: Variant
    explanation: str
    with_proofs: str  # the same, with its [^id] marks
    title: str = ""  # what the key is, or the words that lead up to its value
    value: str = ""  # as the learner would type it
    evidence: Result | None = None
    options: list[Statement] = []
    points: list[Statement] = []
    myths: list[Statement] = []
    solution: str = ""
    diff: str = ""  # from a bug hunt's program to its solution
    mistakes: list[str] = []  # that were planted in it


class Kind(Generic[S]):
    """As it stands, this is a demonstration: a script with nothing to answer."""

    def __init__(self, variant: Variant, spec: S) -> None:
        self.variant, self.question, self.spec = variant, variant.question, spec

    def how(self) -> str:
        """How to answer."""
        return ""

    def job(self) -> Job:
        path = self.question.script_path
        return Job(self.variant.source, str(path), reusable=is_built_in(path), settles=self.settles)

    def job_to_show(self) -> Job:
        """What `run` runs and the playground opens."""
        return self.job()

    def job_to_grade(self, text: str, file: Path | None = None) -> Job:
        """The run that settles this answer. Raises a Problem at once if it cannot be read."""
        raise NotImplementedError

    def grade(self, text: str, result: Result) -> Verdict:
        raise NotImplementedError

    def why_unsettled(self, result: Result) -> Text | None:
        """Why this run of `job` proves no key, if it does not."""
        return result.failure.message if result.failure else None

    def settles(self, result: Result) -> bool:
        return self.why_unsettled(result) is None

    def key(self, result: Result | None, verdict: Verdict | None = None) -> AnswerKey:
        values = result.values if result else None
        explanation = self.variant.fill(self.spec.explanation, values)
        return AnswerKey(self.variant, unmarked(explanation), explanation)

    def worded(self, blocks: list[Block], every_option: bool = False) -> list[Block]:
        """What the script printed, in the learner's language, for the options that were drawn."""
        drawn = None if every_option else [option.holds for option in self.variant.options.values()]
        return [
            replace(b, text=worded(b.text, self.spec.printed, drawn))
            if isinstance(b, Printed)
            else b
            for b in blocks
        ]

    def evidence(self, result: Result | None) -> Result | None:
        return result and replace(result, blocks=self.worded(result.blocks))

    def lint(self, bank: Bank) -> Iterable[Finding]:
        """For `bnquiz check`: the faults that show without a run."""
        return ()

    def prove(self, lab: Lab, result: Result) -> Iterable[Finding]:
        """And those that show in one."""
        return ()


class Measured(Kind[S]):
    """The script measures the key, whatever the answer is."""

    def expected(self, result: Result) -> Any:
        """None if the run left no usable key."""
        raise NotImplementedError

    def read(self, text: str) -> Any:
        """Raises a Problem if the answer is unreadable."""
        raise NotImplementedError

    def compare(self, text: str, result: Result) -> Verdict:
        """Raises a Problem to ask again."""
        raise NotImplementedError

    def job_to_grade(self, text: str, file: Path | None = None) -> Job:
        self.read(text)
        return self.job()

    def grade(self, text: str, result: Result) -> Verdict:
        try:
            self.read(text)
            if reason := self.why_unsettled(result):
                key = self.expected(result)
                return Verdict("inconclusive", self.variant, text, result, key, message=reason)
            return self.compare(text, result)
        except Problem as problem:
            return Verdict("invalid", self.variant, text, message=problem.text)

    def why_unsettled(self, result: Result) -> Text | None:
        if result.failure and result.failure.cause == "assert":
            return Text(
                "The rule that this question teaches did not hold in this run.",
                "本题讲的规律在这次运行中不成立。",
            )
        if not result.failure and (not result.reached_end or self.expected(result) is None):
            return Text("The script measured no usable answer.", "脚本没有测出可用的答案。")
        return super().why_unsettled(result)
