"""The code judge's findings: the checks, the smallest failing input, yours beside torch's."""

import re
from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bnquiz.bank.load import Bank
from bnquiz.grading.code import report_of
from bnquiz.grading.report import FILENAME, Evidence, Mark, Report
from bnquiz.grading.verdict import Verdict
from bnquiz.lab.result import Result
from bnquiz.language import tr
from bnquiz.render.layout import labelled, plain, spaced
from bnquiz.render.prose import code
from bnquiz.text import abridged

MAX_LINES = 12

_SIGNS = {True: Text("✓", "green"), False: Text("✗", "bold red"), None: Text("–", "dim")}
_CRASH = re.compile("Fatal Python error|Windows fatal exception")  # Python's last words


def summary(verdict: Verdict, bank: Bank) -> Iterator[Text]:
    """For under the headline, so that the whole result is on the first screen."""
    if not (report := report_of(verdict.result)):
        return
    if report.marks:
        yield _tally(report)
    if len(named := list(filter(None, map(bank.mistakes.get, report.mistakes)))) > 1:
        names = tr("; ", "；").join(str(mistake.name) for mistake in named)
        yield plain(tr(f"{len(named)} faults: {names}", f"{len(named)} 处错误：{names}"), "red")
    yield from (plain(str(told), "yellow") for told in report.told)


def report_view(verdict: Verdict) -> RenderableType:
    assert verdict.result
    report = report_of(verdict.result)
    return spaced(_judged(report, verdict.result) if report else _unfinished(verdict.result))


def _judged(report: Report, result: Result) -> Iterator[RenderableType]:
    """What went wrong comes first, as the list of checks alone can fill a small screen."""
    evidence = report.evidence
    if report.note:
        yield plain(str(report.note))
    if report.remarks:
        remarks = (labelled(Text("•"), plain(str(remark))) for remark in report.remarks)
        yield _section(tr("An interviewer would add", "面试官还会指出"), Group(*remarks))
    if evidence.code:
        check = next(mark.check for mark in report.marks if mark.passed is False)
        title = tr(f"Smallest input that fails “{check}”", f"“{check}”最小的出错输入")
        yield _section(title, code(evidence.code))
    if evidence.rows:
        yield Padding.indent(_side_by_side(evidence), 2)
    yield from _stopped(evidence.traceback)
    yield from _printed(report.printed + result.text("stderr"))
    if report.marks:
        marks = (_mark(mark, mark.message != report.message) for mark in report.marks)
        yield _section(tr("Checks", "检查项"), Group(*marks))


def _unfinished(result: Result) -> Iterator[RenderableType]:
    output = result.text() + result.text("stderr")
    printed, *dump = _CRASH.split(output, maxsplit=1)
    frames = [line.strip() for line in "".join(dump).splitlines() if f'"{FILENAME}"' in line]
    yield from _stopped("\n".join(frames) or (result.failure.traceback if result.failure else ""))
    yield from _printed(printed)


def _stopped(traceback: str) -> Iterator[RenderableType]:
    if traceback:
        yield _section(tr("Where it stopped", "出错位置"), plain(abridged(traceback, MAX_LINES)))


def _tally(report: Report) -> Text:
    passed, total = sum(mark.passed is True for mark in report.marks), len(report.marks)
    tally = tr(f"{passed} of {total} checks passed", f"{total} 项检查通过了 {passed} 项")
    if untried := sum(mark.passed is None for mark in report.marks):
        tally += tr(f", {untried} not tried", f"，{untried} 项未检查")
    return Text.assemble((tally, "bold"), (f"   {report.device} · --seed {report.seed}", "dim"))


def _mark(mark: Mark, is_news: bool) -> RenderableType:
    name = str(mark.check) + (tr(" (not tried)", "（未检查）") if mark.passed is None else "")
    style = {True: "", False: "bold", None: "dim"}[mark.passed]
    line = plain(name, style)
    if mark.follows:
        line.append(tr(" (follows from the above)", "（由前面的错误导致）"), "not bold dim")
    elif mark.message and is_news:
        return labelled(_SIGNS[False], Group(line, plain(str(mark.message), "dim")))
    return labelled(_SIGNS[mark.passed], line)


def _side_by_side(evidence: Evidence) -> RenderableType:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, border_style="dim")
    table.add_column(overflow="fold")
    table.add_column(tr("yours", "你的结果"), justify="right", overflow="fold")
    table.add_column("torch", justify="right", overflow="fold")
    table.add_column()
    for row in evidence.rows:
        yours = plain(row.yours, "red" if row.differs else "")
        table.add_row(plain(row.label), yours, plain(row.torch), _SIGNS[not row.differs])
    if not (more := evidence.left_out):
        return table
    return Group(table, Text(tr(f"… and {more} more", f"……另有 {more} 个值"), "dim"))


def _printed(text: str) -> Iterator[RenderableType]:
    if text.strip():
        yield _section(
            tr("Your code printed", "你的代码的输出"), plain(abridged(text.rstrip(), MAX_LINES))
        )


def _section(title: str, body: RenderableType) -> Group:
    return Group(plain(title, "bold"), Padding.indent(body, 2))
