"""A value, count, list or shape, which the script measures."""

import math
import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bnquiz.bank.lint import Finding, lint_measurement, placeholders
from bnquiz.bank.load import Bank
from bnquiz.bank.schema import Form, Number
from bnquiz.bank.variant import names_in
from bnquiz.grading.arithmetic import is_rounding
from bnquiz.grading.kind import AnswerKey, Measured
from bnquiz.grading.numerals import Reading, read_numbers
from bnquiz.grading.verdict import Verdict
from bnquiz.lab.lab import Lab
from bnquiz.lab.result import Result
from bnquiz.language import Problem, Text, tr
from bnquiz.text import spell

TOLERANCE = 0.005
ZERO = 1e-5  # float32 leaves noise up to here where the true value is 0
NOISE = 5e-4  # float32 and eps move a key by up to this share of it: 3.25 is measured as 3.24999

_SHARE = re.compile(
    r"(?i)percent|\bshare\b|fraction|proportion|probability|accuracy|[%％]|百分|比例|占比|[概确]率"
)
_ROUNDED = Text(
    "That is rounded too far to judge. Give three significant digits, or a formula.",
    "舍入得太多，无法判断。请保留三位有效数字，或直接写算式。",
)
_ROUNDED_COUNT = Text(
    "That looks rounded. Give it exactly, or as a formula.",
    "这像是约数。请给出准确的数，或直接写算式。",
)


_HOW = {
    "value": Text("A number (3 significant digits) or arithmetic", "数值（三位有效数字）或算式"),
    "count": Text("A whole number, or arithmetic", "整数或算式"),
    "list": Text("Values in order, separated by commas", "按顺序写出各个值，用逗号分隔"),
    "shape": Text("A shape, such as (2, 3)", "形状，例如 (2, 3)"),
}


class NumberKind(Measured[Number]):
    def how(self) -> str:
        return str(_HOW[self.spec.form])

    def expected(self, result: Result) -> float | list[float] | None:
        numbers = flat(result.values.get(self.spec.answer))
        if self.spec.form in ("value", "count"):
            return numbers[0] if len(numbers) == 1 else None
        return numbers or None

    def read(self, text: str) -> list[Reading]:
        prompt = self.spec.prompt
        return read_numbers(text, self.spec.form, bool(_SHARE.search(prompt.en or prompt.zh)))

    def compare(self, text: str, result: Result) -> Verdict:
        """The one rule, by value and never by the digits typed.

        A reading within the tolerance is right. Otherwise a known mistake's value is wrong.
        Otherwise a rounding of the key is asked again, and the rest is wrong. The answer is Correct
        if every likely reading is right, and Wrong only if every reading is wrong.
        """
        readings, expected = self.read(text), self.expected(result)
        key, form = flat(expected), self.spec.form
        known = {id: flat(result.values.get(name)) for id, name in self.spec.mistakes.items()}

        def mistakes(reading: Reading) -> set[str]:
            return {id for id, value in known.items() if _comes_to(reading, value, form)}

        def is_open(reading: Reading) -> bool:
            is_rounded = _is_rounded(reading.numbers, key, form) and not mistakes(reading)
            return is_rounded or _comes_to(reading, key, form)

        likely = [reading for reading in readings if reading.likely]
        if all(_comes_to(reading, key, form) for reading in likely):
            return Verdict("correct", self.variant, text, result, expected)
        message = None
        if all(map(is_open, likely)):
            message = _ROUNDED_COUNT if _is_exact(key, form) else _ROUNDED
        elif still_open := list(filter(is_open, readings)):
            message = next(r.cause for r in still_open + readings if r.cause)
        elif form == "list" and (given := len(readings[0].numbers)) != len(key):
            message = next((r.cause for r in readings if len(r.numbers) == len(key)), None) or Text(
                f"This asks for {len(key)} values, and you gave {given}.",
                f"本题要 {len(key)} 个值，你给了 {given} 个。",
            )
        if message:
            raise Problem(message.en, message.zh)
        # Where two mistakes give the same number, naming one would be a guess.
        fitting = mistakes(readings[0])
        named = fitting.pop() if len(fitting) == 1 else None
        return Verdict("wrong", self.variant, text, result, expected, named)

    def key(self, result: Result | None, verdict: Verdict | None = None) -> AnswerKey:
        key = result and self.expected(result)
        value = "" if key is None else spell(tuple(flat(key)) if self.spec.form == "shape" else key)
        title = tr("torch measured ", "torch 实测：")
        return replace(
            super().key(result), title=title, value=value, evidence=self.evidence(result)
        )

    def lint(self, bank: Bank) -> Iterator[Finding]:
        yield from lint_measurement(self.variant.source, {"answer": self.spec.answer})
        drawn = {name for key in self.spec.draw for name in names_in(key)}
        for name in sorted(drawn - placeholders(str(self.spec.prompt)) - {"seed"}):
            yield "prompt", f"does not show the drawn parameter {name}"

    def prove(self, lab: Lab, result: Result) -> Iterator[Finding]:
        answer, form = self.spec.answer, self.spec.form
        if not (key := flat(self.expected(result))):
            yield "answer", f"{answer} is not a finite {form}: {result.values.get(answer)}"
            return
        if form in ("count", "shape") and any(number % 1 for number in key):
            yield "form", f"a {form} is whole numbers, not {spell(key)}"
        if any(ZERO / 2 < abs(number) < ZERO * 100 for number in key):
            yield "answer", f"{spell(key)} is too close to 0 to tell from rounding noise"
        for id, name in self.spec.mistakes.items():
            if not (wrong := flat(result.values.get(name))):
                yield f"mistakes.{id}", f"{name} is not a finite number or list in the script"
            elif matches(wrong, key, form, slack=2):
                yield (
                    f"mistakes.{id}",
                    f"{spell(wrong)} cannot be told from the answer {spell(key)}",
                )


def flat(value: Any) -> list[float]:
    """The numbers in a value of any depth; none if it holds anything but finite numbers."""
    if isinstance(value, list):
        rows = [flat(item) for item in value]
        return [number for row in rows for number in row] if all(rows) else []
    return [value] if type(value) in (int, float) and math.isfinite(value) else []


def matches(given: list[float], key: list[float], form: Form, slack: float = 1) -> bool:
    if len(given) != len(key):
        return False
    if _is_exact(key, form):
        return all(abs(a - b) < 1e-6 for a, b in zip(given, key, strict=True))
    return all(
        abs(a - b) <= slack * TOLERANCE * abs(b) or max(abs(a), abs(b)) < ZERO
        for a, b in zip(given, key, strict=True)
    )


def _is_exact(key: list[float], form: Form) -> bool:
    return form in ("count", "shape") or all(type(number) is int for number in key)


def _comes_to(reading: Reading, value: list[float], form: Form) -> bool:
    return matches(reading.numbers, value, form) or matches(reading.worked, value, form)


def _is_rounded(given: list[float], key: list[float], form: Form) -> bool:
    """Whether each item is right, or rounded in its own way."""
    exact = _is_exact(key, form)
    return len(given) == len(key) and all(
        is_rounding(a, b) if exact else is_rounding(a, b, NOISE) or matches([a], [float(b)], form)
        for a, b in zip(given, key, strict=True)
    )
