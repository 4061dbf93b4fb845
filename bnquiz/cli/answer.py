"""bnquiz answer"""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bnquiz.cli.group import main
from bnquiz.cli.help import option
from bnquiz.cli.options import Options, complete_id, shared
from bnquiz.cli.saves import saves
from bnquiz.cli.terminal import console, print_json
from bnquiz.files import read_text
from bnquiz.language import Problem, Text

if TYPE_CHECKING:
    from bnquiz.bank.variant import Variant
    from bnquiz.grading.verdict import Verdict
    from bnquiz.lab.lab import Lab

EXIT_CODES = {"correct": 0, "wrong": 1, "invalid": 2, "inconclusive": 3}
_NOT_BEGUN = Text(
    "There is nothing to judge yet: the code is empty, or is still the starter.",
    "还没有可判的内容：代码是空的，或者还是初始代码。",
)


# Unknown options pass through, since -1.5 is an answer.
@main.command(
    context_settings={"ignore_unknown_options": True},
    zh="给一个答案判分，并记录下来。\n\n退出码：0 正确，1 错误，2 读不懂，3 无法判定。",
)
@click.argument("id", shell_complete=complete_id)
@click.argument("words", metavar="[TEXT]", nargs=-1)
@option(
    "--file",
    type=click.Path(path_type=Path),
    metavar="F",
    help="Read it from a file.",
    zh="从文件读取答案。",
)
@option(
    "--watch",
    is_flag=True,
    help="Judge the file again on every save.",
    zh="每次保存文件后重新评测。",
)
@option(
    "--points",
    metavar="1,3",
    help="Of an open question: the key points that you made.",
    zh="开放题：你答到的要点。",
)
@shared("seed", "set", "device", "json")
def answer(
    options: Options,
    id: str,
    words: tuple[str, ...],
    file: Path | None,
    watch: bool,
    points: str | None,
) -> None:
    """Grade and record one answer.

    Exits with 0 if it is correct, 1 if wrong, 2 if unreadable and 3 if inconclusive.
    """
    from bnquiz.snippets import read_code

    if unknown := [word for word in words if re.match("--[a-z]", word)]:
        raise click.NoSuchOption(unknown[0])
    if (file and words) or (watch and not file):
        raise click.UsageError("Give either TEXT or --file. --watch needs --file.")
    variant = options.variant(options.bank.get_askable(id).id)
    read = read_code if variant.question.is_coding else read_text
    answers = saves(file, read) if file and watch else [(read(file) if file else " ".join(words),)]
    lab, recorded = options.lab(spares=2 if watch else 0), set()
    for texts in answers:
        verdict = _verdict(lab, variant, texts[0], points, None if file == Path("-") else file)
        attempt = (verdict.outcome, *map(_squeezed, texts))
        if verdict.marked_by is None:
            options.history.revealed(id)
        elif attempt not in recorded:
            recorded.add(attempt)
            options.history.record(verdict, "answer")
        if watch and not options.json:
            console().clear()  # only a terminal is cleared
        _print(options, verdict)
    sys.exit(EXIT_CODES[verdict.outcome])


def _verdict(
    lab: "Lab", variant: "Variant", text: str, points: str | None, file: Path | None
) -> "Verdict":
    from bnquiz.grading.kinds import kind_of
    from bnquiz.grading.open import mark_as_typed
    from bnquiz.grading.verdict import Verdict

    if variant.question.is_spoken:
        return mark_as_typed(variant, text, points)
    try:
        job = kind_of(variant).job_to_grade(text, file)
    except Problem as problem:
        return Verdict("invalid", variant, text, message=problem.text)
    verdict = kind_of(variant).grade(text, lab.run(job))
    # It is judged first, since a change of indentation alone can repair a starter.
    failed_code = variant.question.is_coding and verdict.outcome != "correct"
    if failed_code and _squeezed(text) in ("", _squeezed(variant.starter)):
        return Verdict("invalid", variant, text, message=_NOT_BEGUN)
    return verdict


def _squeezed(text: str) -> str:
    return re.sub(r"[\s\ufeff\u200b]", "", text)


def _print(options: Options, verdict: "Verdict") -> None:
    if not options.json:
        from bnquiz.render.answers import verdict_view

        console().print(verdict_view(verdict, options.bank))
        return
    from bnquiz.grading.code import report_of
    from bnquiz.grading.kinds import kind_of
    from bnquiz.sessions.follow_ups import follow_ups, least_lately_seen

    result, mistake = verdict.result, options.bank.mistakes.get(verdict.mistake or "")
    is_settled = verdict.counts or verdict.marked_by is None
    key = kind_of(verdict.variant).key(result, verdict) if is_settled else None
    message = str(verdict.message) if verdict.message else None
    rank = least_lately_seen(options.history.cards())
    report = report_of(result)
    notes = [*(result.notes if result else []), *(report.told if report else [])]
    print_json(
        {
            "verdict": verdict.outcome,
            "expected": verdict.expected,
            "mistake": verdict.mistake,
            "mistakes": verdict.mistakes,
            "explanation": key.explanation.strip() if key else message,
            "device": result.device if result else None,
            "message": message,
            "mistake_text": str(mistake.text) if mistake else None,
            "points": [point.text for point in key.points] if key else [],
            "myths": [myth.text for myth in key.myths] if key else [],
            "follow_ups": [f.question.id for f in follow_ups(options.bank, verdict, rank)],
            "self_marked": verdict.self_marked,
            "notes": list(map(str, notes)),
            "remarks": list(map(str, report.remarks if report else [])),
            "checks": [
                {
                    "name": str(mark.check),
                    "passed": mark.passed,
                    "message": mark.message and str(mark.message),
                }
                for mark in (report.marks if report else [])
            ],
        }
    )
