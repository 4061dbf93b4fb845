"""A mock interview's briefing, and its report, which fits one screen."""

from collections.abc import Iterator
from typing import get_args

from bnquiz.bank.load import Bank
from bnquiz.language import Text, tr
from bnquiz.render.agenda import clock
from bnquiz.sessions.debrief import Debrief, Overall
from bnquiz.sessions.follow_ups import is_beside_the_point
from bnquiz.sessions.interview import Part, Round, Turn

_OVERALL: dict[Overall, Text] = {
    "strong": Text(
        "**A strong round.** What you said held up under follow-ups.",
        "**表现很好**。你讲的内容经得起追问。",
    ),
    "unfinished": Text(
        "**Good as far as it went.** The round ended before the coding task.",
        "**已答的部分不错**。这一轮还没到编程题就结束了。",
    ),
    "borderline": Text(
        "**Borderline.** Much held up, but an interviewer would have found gaps.",
        "**勉强过关**。不少内容经得起追问，但面试官能看出漏洞。",
    ),
    "weak": Text(
        "**Not a pass yet.** Most of what torch checked was missed.",
        "**还过不了**。torch 检验的题多数没答对。",
    ),
    "bluffed": Text(
        "**That would read as bluffing.** You claimed the key points, but most of those claims "
        "failed their follow-ups.",
        "**面试官会觉得你在不懂装懂**。你自评答到了要点，但多数经不起追问。",
    ),
    "too short": Text(
        "**Too short to judge.** torch checked fewer than three answers.",
        "**太短，无法评价**。torch 检验的题不到三道。",
    ),
}


def briefing(round: Round) -> str:
    """In Markdown."""
    code = tr(
        "\n- Then one coding task. `ctrl+r` tests it as often as you like; `ctrl+n` hands it in.",
        "\n- 然后是一道编程题。`ctrl+r` 可以反复试评测，`ctrl+n` 才是交卷。",
    )
    return tr(
        f"**A mock interview of {round.minutes:g} minutes.** "
        "The clock starts when you press enter.\n\n"
        "- You explain common questions, aloud or in writing, in about a minute each.\n"
        "- You mark what you said, and the follow-ups test it. Be honest: they will."
        f"{code * round.has_code}\n"
        "- There are no hints, and no verdicts until the report. `ctrl+n` passes a question.",
        f"**模拟面试，{round.minutes:g} 分钟**。按回车后开始计时。\n\n"
        "- 先讲解几道常考题，口述或打字都可以，每道约一分钟。\n"
        f"- 讲完后自评，追问会检验你勾选的内容，所以请如实勾选。{code * round.has_code}\n"
        "- 过程中没有提示，也不公布对错。`ctrl+n` 表示这题不会。",
    )


def overview(debrief: Debrief, bank: Bank) -> str:
    """In Markdown: the same text is shown, and heads the saved transcript."""
    mend = (f"{n}. {_to_mend(turn, bank)}" for n, turn in enumerate(debrief.to_mend(), 1))
    parts = [str(_OVERALL[debrief.overall]), "\n".join(f"- {fact}" for fact in _facts(debrief))]
    if listed := "\n".join(mend):
        parts += [tr("**To mend**", "**需要补的**"), listed]
    return "\n\n".join(parts)


def _facts(debrief: Debrief) -> Iterator[str]:
    score, last, coding = debrief.score, debrief.previous, debrief.coding
    graded = tr(
        f"Checked by torch: {score.right} of {score.of} right",
        f"torch 实测：{score.of} 题答对 {score.right} 题",
    )
    if last and score.of:
        change = round(100 * (score.share - last.share))
        graded += tr(
            f"; last mock {last.right} of {last.of} ({change:+} points)",
            f"；上次 {last.of} 题答对 {last.right} 题（{change:+} 个百分点）",
        )
    if score.of:
        yield graded
    made, of, held, tested = (
        debrief.points_made,
        debrief.points,
        debrief.claims_held,
        len(debrief.claims),
    )
    marked = tr(f"Self-marked: {made} of {of} key points", f"自评：{of} 个要点答到 {made} 个")
    if tested:
        marked += tr(
            f"; of {tested} claims tested, {held} held",
            f"；追问了其中 {tested} 个，{held} 个经得起追问",
        )
    if of:
        yield marked
    if coding:
        is_passed = coding.verdict is not None and coding.verdict.outcome == "correct"
        outcome = tr("passed", "通过") if is_passed else tr("not passed", "未通过")
        yield tr("Coding: ", "编程题：") + outcome
    talk, asked, code = (clock(60 * debrief.minutes_on(part)) for part in get_args(Part))
    yield tr(
        f"Time: explaining {talk}, follow-ups {asked}, coding {code}",
        f"用时：讲解 {talk}，追问 {asked}，编程 {code}",
    )


def _to_mend(turn: Turn, bank: Bank) -> str:
    said = " ".join(str(turn.point.text).split()) if turn.point else ""
    is_to_blame = turn.point and not is_beside_the_point(turn.point, turn.verdict)
    if is_to_blame and turn.about == "claim":
        return tr("Claimed, but failed its follow-up: ", "自评答到，但追问没答对：") + said
    if is_to_blame:
        return (
            tr("To learn: ", "要补上：") if turn.about == "gap" else tr("A myth: ", "误区：")
        ) + said
    made = [id for id in (turn.verdict.mistakes if turn.verdict else []) if id in bank.mistakes]
    names = [turn.variant.question.spec.title, *(bank.mistakes[id].name for id in made[:2])]
    return " · ".join(map(str, names))
