"""Options, each of which the script measures to be true or false."""

import ast
from collections.abc import Iterator

from msgspec.structs import replace

from bnquiz.bank.lint import Finding, lint_measurement
from bnquiz.bank.load import Bank
from bnquiz.bank.schema import Choice
from bnquiz.grading.kind import AnswerKey, Measured, Statement
from bnquiz.grading.typed import as_range, dash_problem, read_letters
from bnquiz.grading.verdict import Verdict
from bnquiz.lab.lab import Lab
from bnquiz.lab.result import Result
from bnquiz.language import Problem, tr
from bnquiz.syntax import parse


class ChoiceKind(Measured[Choice]):
    def how(self) -> str:
        if self.spec.several:
            return tr("Pick all that are true", "多选：选出所有正确的选项")
        return tr("Pick one", "单选")

    def expected(self, result: Result) -> list[str] | None:
        held = {option.holds: result.values.get(option.holds) for option in self.spec.options}
        if not all(isinstance(holds, bool) for holds in held.values()):
            return None
        options, wanted = self.variant.options.items(), not self.spec.asks_for_false
        letters = [k for k, option in options if held.get(option.holds) is wanted]
        letters = letters or [k for k, option in options if not option.holds]
        return letters if len(letters) == 1 or (letters and self.spec.several) else None

    def read(self, text: str) -> list[str]:
        options = {k: self.variant.fill(option.text) for k, option in self.variant.options.items()}
        letters = read_letters(text, options, self.spec.several)
        if len(letters) > 1 and not self.variant.options[letters[-1]].holds:
            raise Problem(
                f"{letters[-1]} rules out the others. Pick it alone, or leave it out.",
                f"{letters[-1]} 与其他选项矛盾。请只选它，或者不选它。",
            )
        return letters

    def compare(self, text: str, result: Result) -> Verdict:
        variant, letters, key = self.variant, self.read(text), self.expected(result) or []
        given = ", ".join(letters)
        if letters == key:
            return Verdict("correct", variant, given, result, key)
        if len(letters) > 1 and as_range(text) == set(key):
            raise dash_problem()
        believed = (k for k in variant.options if (k in letters) != self.spec.asks_for_false)
        false = (k for k in believed if not result.values.get(variant.options[k].holds))
        mistakes = (variant.options[letter].mistake for letter in false)
        return Verdict("wrong", variant, given, result, key, next(filter(None, mistakes), None))

    def key(self, result: Result | None, verdict: Verdict | None = None) -> AnswerKey:
        assert result
        fill, key, options = self.variant.fill, self.expected(result) or [], []
        picked = verdict.given.split(", ") if verdict else []
        for k, option in self.variant.options.items():
            holds = result.values.get(option.holds) is True if option.holds else k in key
            if option.holds or k in key + picked:
                why = fill(option.why, result.values)
                options.append(Statement(k, fill(option.text), why, holds, k in picked, k in key))
        is_refuted = self.spec.asks_for_false and any(not o.holds for o in options if o.is_key)
        title = tr("torch refutes " if is_refuted else "torch confirms ", "torch 实测：")
        found = replace(super().key(result), evidence=self.evidence(result), options=options)
        return replace(found, title=title, value=", ".join(key))

    def lint(self, bank: Bank) -> Iterator[Finding]:
        keys = {f"options[{i}].holds": option.holds for i, option in enumerate(self.spec.options)}
        yield from lint_measurement(self.variant.source, keys)
        asserts = (n for n in ast.walk(parse(self.variant.source)) if isinstance(n, ast.Assert))
        asserted = {n.id for a in asserts for n in ast.walk(a) if isinstance(n, ast.Name)}
        for field, name in keys.items() if self.spec.show or self.spec.words else ():
            if name not in asserted:
                yield field, f"no assert says when {name} holds"
        for name in {name for line in self.spec.printed for name in line.options} - {
            *keys.values()
        }:
            yield "printed", f"no option holds {name}"

    def prove(self, lab: Lab, result: Result) -> Iterator[Finding]:
        held = {option.holds: result.values.get(option.holds) for option in self.spec.options}
        if self.expected(result) is None:
            wanted = "at least one" if self.spec.several else "exactly one"
            yield "options", f"each must be a boolean, and {wanted} true: {held}"
        for i, option in enumerate(self.spec.options if self.variant.seed is None else ()):
            if option.said and held[option.holds] == option.slip:
                yield (
                    f"options[{i}].slip",
                    f"{option.holds} is {option.slip} on the script's own values",
                )
