"""A bug hunt: a program with this seed's faults in it, judged by how the repair behaves."""

from collections.abc import Iterator
from difflib import unified_diff

from msgspec.structs import replace

from bnquiz.bank import faults
from bnquiz.bank.lint import Finding
from bnquiz.bank.load import Bank
from bnquiz.grading.code import CodeKind, report_of
from bnquiz.grading.kind import AnswerKey
from bnquiz.grading.verdict import Verdict
from bnquiz.lab.events import Job
from bnquiz.lab.lab import Lab
from bnquiz.lab.result import Result
from bnquiz.language import Text, tr


class HuntKind(CodeKind):
    def how(self) -> str:
        id, seed = self.question.id, self.variant.seed or 0
        run, answer = f"bnquiz run {id} --seed {seed}", f"bnquiz answer {id} --seed {seed} --file F"
        return tr(
            f"Measure the symptom: {run}\nJudge a repair: {answer}",
            f"实测症状：{run}\n评测修复：{answer}",
        )

    def job_to_show(self) -> Job:
        return self.job_to_run(self.variant.starter)

    def job_to_run(self, program: str) -> Job:
        """Unjudged."""
        return Job(program, f"{self.question.id}.py", own_code=True)

    def job_for_symptom(self) -> Job:
        return self.job_to_grade(self.variant.starter)

    def symptom(self, result: Result) -> Text:
        """The first thing that the faulty program was measured to get wrong."""
        message = self.grade(self.variant.starter, result).message
        return message or Text("No symptom showed in this run.", "这次运行没有出现症状。")

    def key(self, result: Result | None, verdict: Verdict | None = None) -> AnswerKey:
        key = replace(super().key(result), title=tr("The faults", "错在哪里"))
        if verdict and verdict.outcome != "correct":  # the hunt is still on
            return key
        names = faults.drawn(self.question, self.variant.seed)
        planted = [self.question.faults[name] for name in names]
        whys = "".join(f"- {fault.why}\n" for fault in planted) + "\n"
        lines = unified_diff(self.variant.starter.split("\n"), key.solution.split("\n"), n=1)
        return replace(
            key,
            explanation=whys + key.explanation,
            with_proofs=whys + key.with_proofs,
            diff="\n".join(line.rstrip("\n") for line in list(lines)[2:]),
            mistakes=list(dict.fromkeys(fault.mistake for fault in planted)),
        )

    def lint(self, bank: Bank) -> Iterator[Finding]:
        for name in self.question.faults:
            if faults.plant(self.question, [name]) is None:
                yield f"faults.{name}", "what an edit replaces must be in the program exactly once"

    def prove(self, lab: Lab, result: Result) -> Iterator[Finding]:
        """`result` has passed the clean program. The unseeded variant proves every draw."""
        question, seed, clean = self.question, self.variant.seed, report_of(result)
        for group in faults.possible(question) if seed is None else [faults.drawn(question, seed)]:
            program, field = faults.plant(question, group) or "", f"faults.{'+'.join(group)}"
            got = self.grade(program, lab.run(self.job_to_prove(program)))
            report = report_of(got.result)
            if got.outcome != "wrong" or not (report and report.message):
                yield field, f"must show a symptom, and is {got.outcome}. {got.message or ''}"
            elif clean and report.printed == clean.printed:
                yield field, "must change what the program prints"
