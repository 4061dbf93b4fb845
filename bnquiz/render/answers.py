"""A question, its key, and a verdict."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bnquiz import language
from bnquiz.bank.claims import numbered
from bnquiz.bank.load import Bank
from bnquiz.bank.schema import Point
from bnquiz.bank.variant import Variant
from bnquiz.grading.kind import AnswerKey, Statement
from bnquiz.grading.kinds import kind_of
from bnquiz.grading.verdict import Outcome, Verdict
from bnquiz.lab.result import Result
from bnquiz.language import tr
from bnquiz.render.blocks import output_view
from bnquiz.render.hunted import diff_view, repaired_view
from bnquiz.render.judged import report_view, summary
from bnquiz.render.layout import labelled, plain, spaced
from bnquiz.render.prose import Prose, code
from bnquiz.sessions.follow_ups import About, is_beside_the_point

OUTCOMES: dict[Outcome, tuple[str, str, language.Text]] = {
    "correct": ("✓", "green", language.Text("Correct", "正确")),
    "wrong": ("✗", "red", language.Text("Wrong", "错误")),
    "inconclusive": ("?", "yellow", language.Text("Inconclusive", "无法判定")),
    "invalid": ("!", "yellow", language.Text("Not counted", "未计入")),
}


def question_view(variant: Variant) -> Group:
    parts: list[RenderableType] = [Prose(variant.prompt), ""]
    for letter, option in variant.options.items():
        parts.append(labelled(Text(letter, "bold"), Prose(variant.fill(option.text))))
    return Group(*parts, Text(kind_of(variant).how(), "dim"))


def verdict_view(verdict: Verdict, bank: Bank, findings: Sequence[RenderableType] = ()) -> Group:
    """`findings` are what the follow-ups to words showed."""
    result, key = verdict.result, None
    if result or verdict.outcome != "invalid":
        key = kind_of(verdict.variant).key(result, verdict)
    parts: list[RenderableType | None] = [Group(*_heading(verdict, key, bank), *findings)]
    if verdict.outcome == "inconclusive" and result:
        parts.append(evidence(kind_of(verdict.variant).evidence(result) or result))
    elif key and key.solution:  # which is shown only when it is asked for
        parts += [report_view(verdict)] * (verdict.counts and not key.diff)
        parts += [key_view(replace(key, solution=""))] * (verdict.outcome == "correct")
    elif key:
        parts.append(key_view(key))
    return spaced(parts)


def key_view(key: AnswerKey) -> Group:
    first = [option for option in key.options if option.is_key or option.picked]
    cited = "\n".join(key.variant.question.spec.sources)
    sources = plain(tr("Cited, not measured:\n", "引用（非实测）：\n") + cited, "dim")
    myths = Text(tr("Wrong things that people say", "常见的错误说法"), "bold")
    return spaced(
        [
            _options(first),
            diff_view(key.diff) if key.diff else code(key.solution) if key.solution else None,
            evidence(key.evidence) if key.evidence else None,
            Prose(numbered(key.with_proofs)),
            _options([option for option in key.options if option not in first]),
            Group(*map(_point, key.points)) if key.points else None,
            Group(myths, *map(_point, key.myths)) if key.myths else None,
            sources if cited else None,
        ]
    )


def back_view(variant: Variant, result: Result | None) -> Group:
    """Of a flashcard that was turned without an answer."""
    key = kind_of(variant).key(result)
    title = Text.assemble((key.title, "" if key.value else "bold"), (key.value, "bold green"))
    return spaced([Group(*_with_run(title, result)), key_view(key)])


def typed_view(verdict: Verdict) -> Text | None:
    """Letters and code are shown elsewhere."""
    is_shown = verdict.given.strip() and verdict.variant.question.spec.box in ("line", "words")
    return plain(f"> {verdict.given.strip()}", "bold") if is_shown else None


def outcome_label(verdict: Verdict) -> Text:
    sign, colour, word = OUTCOMES[verdict.outcome]
    if verdict.points and (verdict.outcome == "wrong" or verdict.myths):
        sign, colour, word = "◐", "yellow", language.Text("Partly", "部分正确")
    return Text(f"{sign} {word}", f"bold {colour}")


def lead_in(point: Point, about: About) -> Prose:
    """How an interviewer brings up a follow-up."""
    said = " ".join(str(point.text).split()).rstrip(".。") + tr(".", "。")
    leads = {
        "claim": tr(f"You said: “{said}” So tell me:", f"你刚才说：“{said}”那我追问一下："),
        "owned myth": tr(f"You said: “{said}” Are you sure?", f"你刚才说：“{said}”确定吗？"),
        "myth": tr(f"Some people say: “{said}” Let us see.", f"有人说：“{said}”我们来看看。"),
        "gap": tr("There is something that you did not mention.", "有一点你没有提到，我来问一下。"),
    }
    return Prose(leads[about], style="italic")


def challenged(point: Point, about: About, verdict: Verdict | None) -> Table:
    """What a follow-up showed."""
    is_right = verdict is not None and verdict.outcome == "correct"
    sign = Text("✓", "bold green") if is_right else Text("✗", "bold red")
    if verdict is None or not verdict.counts:
        sign, found = Text("–", "dim"), tr("Not tested: ", "未能检验：")
    elif is_beside_the_point(point, verdict):
        sign = Text("◐", "bold yellow")
        found = tr(
            "Right on this, but not on the rest of its follow-up: ",
            "这一点判断对了，但追问的其余部分没答对：",
        )
        if "myth" in about:
            found = tr(
                "You saw through this myth, but missed the rest of its follow-up: ",
                "没有被这个误区骗到，但追问的其余部分没答对：",
            )
    elif about == "claim":
        failed = tr(
            "You claimed this, but failed its follow-up: ", "你说答到了这一点，但追问没答对："
        )
        found = tr("Your claim held: ", "经得起追问：") if is_right else failed
    elif about == "gap":
        found = (
            tr("Known, but not said: ", "会，但没说到：")
            if is_right
            else tr("To learn: ", "要补上：")
        )
    else:
        missed = tr("You missed the question on this myth: ", "考这个误区的题没答对：")
        found = tr("You saw through this myth: ", "没有被这个误区骗到：") if is_right else missed
    return labelled(sign, Prose(found + str(point.text)))


def evidence(result: Result) -> RenderableType | None:
    """What the script printed and drew, and how it failed if it did."""
    parts = [output_view(result.blocks)] if result.blocks else []
    if result.failure and result.failure.traceback:
        parts.append(plain(result.failure.traceback, "red"))
    return Padding(Group(*parts), (0, 0, 0, 2)) if parts else None


def ran_on(result: Result) -> Text:
    milliseconds = result.seconds * 1000
    took = f"{max(milliseconds, 1):.0f} ms" if milliseconds < 1000 else f"{result.seconds:.1f} s"
    return Text(tr(f"on {result.device} in {took}", f"{result.device} · 用时 {took}"), "dim")


def explanation(variant: Variant, result: Result | None) -> Prose:
    return Prose(kind_of(variant).key(result).explanation)


def _point(point: Statement) -> Table:
    return labelled(point.label, Group(Prose(point.text), plain(point.note, "dim")))


def _options(options: list[Statement]) -> Group | None:
    rows = []
    for option in options:
        sign, colour = ("✓", "green") if option.holds else ("✗", "red")
        yours = tr(" *(your pick)*", "（你的选择）") * option.picked
        body = Group(Prose(option.text.strip() + yours), Prose(option.note, style="dim"))
        rows.append(labelled(Text(f"{sign} {option.label}", f"bold {colour}"), body))
    return Group(*rows) if rows else None


def _with_run(headline: Text, result: Result | None) -> Iterator[Text]:
    yield headline + Text("   ") + ran_on(result) if result and result.device else headline
    yield from (plain(str(note), "yellow") for note in (result.notes if result else []))


def _heading(verdict: Verdict, key: AnswerKey | None, bank: Bank) -> Iterator[RenderableType]:
    headline = outcome_label(verdict)
    if key and verdict.self_marked:
        made = f"{len(verdict.points)}/{len(key.points)}"
        headline.append(tr(f"   self-marked: {made} key points", f"   自评：答到 {made} 个要点"))
    elif key and key.value:
        headline.append(f"   {key.title}").append(key.value, "bold")
    yield from _with_run(headline, verdict.result)
    yield from summary(verdict, bank)
    if key and key.mistakes:
        yield repaired_view(key.mistakes, bank)
    if verdict.message:
        yield plain(str(verdict.message))
    if verdict.outcome == "inconclusive" and verdict.result:
        yield Text(tr("Your score and schedule stay as they were.", "得分和复习计划都不受影响。"))
    for mistake in filter(None, map(bank.mistakes.get, verdict.mistakes)):
        name, text = mistake.name, mistake.text
        yield Prose(tr(f"**{name}.** {text}", f"**{name}** — {text}"))
