"""Proving a bank: lint every file, then run every script on several seeds and in two orders."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from bnquiz.bank.lint import (
    Finding,
    lint_bank,
    lint_question,
    lint_script,
    placeholders,
    shown_after_run,
    texts,
)
from bnquiz.bank.load import Bank, Fault
from bnquiz.bank.printed import untranslated
from bnquiz.bank.question import Question
from bnquiz.bank.variant import Variant, draw
from bnquiz.grading.kinds import kind_of
from bnquiz.grading.order import difference, run_both_ways
from bnquiz.lab.events import Job
from bnquiz.lab.lab import Lab, in_parallel
from bnquiz.lab.result import Result
from bnquiz.language import Problem

OnProgress = Callable[[int, int], None]


def check(
    bank: Bank, lab: Lab, under: Path | None, seeds: int, on_progress: OnProgress
) -> tuple[list[Question], list[Fault]]:
    """The questions in `under`, a folder or one file (None: all), and all that is wrong there."""

    def wanted(path: Path) -> bool:
        return under is None or path.is_relative_to(under.resolve())

    questions = [q for q in bank.questions if wanted(q.path)]
    faults = [fault for fault in lint_bank(bank) if wanted(fault.path)]
    lab.start().result()
    shared, done = _shared(questions), count(1)

    def advance() -> None:
        on_progress(next(done), 2 * len(shared) + len(questions))

    pairs = dict(zip(shared, run_both_ways(lab, list(shared.values()), advance), strict=True))
    faults += [Fault(path, "order", why) for path in pairs if (why := difference(*pairs[path]))]
    # Those runs were on the CPU, and so prove nothing of another device.
    on_cpu = (ready := lab.placement.ready) and ready.device == "cpu"
    own = {path: pair[0] for path, pair in pairs.items() if on_cpu}
    for found in in_parallel(lambda q: _faults(bank, lab, q, seeds, own.get(q.path)), questions):
        faults += found
        advance()
    return questions, faults


def _shared(questions: list[Question]) -> dict[Path, Job]:
    """The scripts that share a worker, with their own values."""
    jobs = {}
    for question in questions:
        with suppress(Problem, SyntaxError, ValueError):  # the lint reports it
            if not question.is_spoken and (job := kind_of(draw(question)).job()).reusable:
                jobs[question.path] = job
    return jobs


def _faults(
    bank: Bank, lab: Lab, question: Question, seeds: int, own: Result | None
) -> list[Fault]:
    findings = list(lint_question(bank, question))
    try:
        findings += lint_script(question)
        findings += kind_of(draw(question)).lint(bank)
    except Problem as problem:
        findings.append(("script", str(problem)))
    except (SyntaxError, ValueError) as error:
        findings.append(("script", f"{question.script_path.name}: {error}"))
    else:
        if not question.is_spoken:
            findings += _runs(lab, question, seeds if question.spec.box else 0, own).items()
    return [Fault(question.path, *finding) for finding in findings]


def _runs(lab: Lab, question: Question, seeds: int, own: Result | None) -> dict[str, str]:
    """The script's own values, then each seed that gives another script. One fault to a field."""
    faults: dict[str, str] = {}
    seen = set()
    for seed in (None, *range(1, seeds + 1)):
        try:
            variant = draw(question, seed)
        except Problem as problem:
            return faults | {"draw": str(problem)}
        if variant.source not in seen:
            seen.add(variant.source)
            result = own if own and seed is None else lab.run(kind_of(variant).job())
            where = "own values" if seed is None else f"--seed {seed}"
            for field, message in _findings(lab, variant, result):
                faults.setdefault(field, f"{message} ({where})")
    return faults


def _findings(lab: Lab, variant: Variant, result: Result) -> Iterator[Finding]:
    if not result.reached_end:
        yield "script", str(result.failure or "exits before its end")
        return
    if warnings := result.text("stderr").strip():
        yield "script", f"writes to stderr: {warnings}"
    for field, text in texts(variant.question.spec):
        unknown = placeholders(str(text)) - result.values.keys() - variant.params.keys()
        if unknown and shown_after_run(field):
            yield field, f"{{{min(unknown)}}} is not a value of the script"
    for name, words in variant.question.spec.words.items():
        if (value := str(variant.params.get(name))) not in words:
            yield f"words.{name}", f"has nothing for {value}"
    if lines := variant.question.spec.printed:
        for phrase in untranslated(result.text(), lines):
            yield f"printed {phrase!r}", "no entry fits"
    yield from kind_of(variant).prove(lab, result)
