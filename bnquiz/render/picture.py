"""The coach's picture: how ready the learner is, and what to do about it."""

from collections import Counter
from math import ceil

from rich.table import Table
from rich.text import Text

from bnquiz.bank.question import Question
from bnquiz.history.readiness import Standing, State
from bnquiz.language import Text as Words
from bnquiz.language import tr
from bnquiz.render.agenda import countdown
from bnquiz.render.layout import plain
from bnquiz.sessions.coach import Coach, Plan
from bnquiz.sessions.offers import Purpose, Task
from bnquiz.sessions.rounds import Score

_STATES: dict[State, tuple[str, str, Words]] = {
    "solid": ("●", "green", Words("solid", "扎实")),
    "shaky": ("◐", "yellow", Words("shaky", "不稳")),
    "unseen": ("○", "bright_black", Words("unseen", "未学")),
}
_PURPOSES: dict[Purpose, Words] = {
    "meet": Words("Learn", "新学"),
    "check": Words("Prove", "检验"),
    "mend": Words("Mend", "补救"),
    "warm up": Words("Warm up", "热身"),
    "practise": Words("Practise", "练习"),
    "review": Words("Review", "复习"),
    "extra": Words("Explore", "拓展"),
}
_COUNTED = {purpose: f"to {words.en.lower()}" for purpose, words in _PURPOSES.items()}
_COUNTED |= {"meet": "new", "extra": "beyond the core"}
AIM_NAMES = {
    None: Words("no special aim", "不限方向"),
    "vision": Words("vision", "视觉"),
    "llm": Words("language models", "大模型"),
    "systems": Words("systems", "系统与部署"),
}
_READY, _NEARLY = 0.9, 0.6  # of what is asked, weighted by how often


def situation(coach: Coach) -> Text:
    settings = coach.cards.settings
    daily = tr(f"{settings.minutes_a_day:g} min a day", f"每天 {settings.minutes_a_day:g} 分钟")
    aim = f" · {AIM_NAMES[settings.aim]}" if settings.aim else ""
    return Text.assemble((countdown(coach.cards), "bold"), (f"  {daily}{aim}", "dim"))


def readiness(coach: Coach) -> Text:
    """The answer to "am I ready?", and the counts that it rests on."""
    weights = [(coach.items[s.question.id].asked + 1, s.state) for s in coach.core]
    solid = sum(w for w, state in weights if state == "solid") / (sum(w for w, _ in weights) or 1)
    line = Text(tr("Not ready yet.", "还没准备好。"), "bold")
    if solid >= _READY and not coach.unmet:
        line = Text(tr("Ready.", "准备好了。"), "bold green")
    elif solid >= _NEARLY:
        line = Text(tr("Nearly ready.", "快准备好了。"), "bold yellow")
    line = Text.assemble(
        line, tr(f"  Of the core's {len(weights)}:", f"  核心 {len(weights)} 项：")
    )
    for state, (sign, colour, word) in _STATES.items():
        line.append(f"  {sign}", colour).append(f" {sum(s == state for _, s in weights)} {word}")
    return line


def shortfall(coach: Coach) -> Text | None:
    if not (n := coach.out_of_reach()) or coach.days_left == 0:
        return None
    return Text(
        tr(
            f"Time is short: these minutes leave the {n} least asked unseen.",
            f"时间不够：按现在的时长，最少考的 {n} 项来不及学。",
        ),
        "yellow",
    )


def grid_of(coach: Coach, standings: list[Standing]) -> Table:
    """At a glance, most asked first, down three columns."""
    grid, rows = Table.grid(expand=True), ceil(len(standings) / 3)
    for _ in range(3):
        grid.add_column(ratio=1, no_wrap=True)
    for row in range(rows):
        grid.add_row(*(marked(coach, standing) for standing in standings[row::rows]))
    return grid


def core_list(coach: Coach, standings: list[Standing]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(no_wrap=True, style="dim")
    for standing in standings:
        grid.add_row(marked(coach, standing), _reason(standing, coach))
    return grid


def marked(coach: Coach, standing: Standing) -> Text:
    sign, colour, _ = _STATES[standing.state]
    return Text.assemble((f"{sign} ", colour), name_of(coach, standing.question))


def name_of(coach: Coach, question: Question) -> Text:
    item = coach.items.get(question.id)
    return plain(str(item.name if item else question.spec.title))


def plan_line(coach: Coach, plan: Plan) -> Text:
    if not plan.minutes:
        return Text(nothing_left(coach), "bold")
    counts = Counter(task.purpose for task in plan.tasks)
    parts = [tr(f"{n} {_COUNTED[p]}", f"{_PURPOSES[p]} {n} 项") for p, n in counts.items()]
    parts += [tr("a mock interview", "模拟面试")] * bool(plan.mock_minutes)
    minutes = round(plan.minutes)
    title = tr(f"Today, {minutes} min: ", f"今天 {minutes} 分钟：")
    return Text.assemble((title, "bold"), tr(", ", "，").join(parts))


def nothing_left(coach: Coach) -> str:
    if coach.days_left == 0:
        return tr(
            "Nothing new today. Read the brief, and good luck.",
            "今天不学新内容。看一遍考前速览，祝顺利。",
        )
    return tr("Today is done.", "今天的任务完成了。")


def tasks_view(coach: Coach, tasks: list[Task], mock_minutes: float = 0) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(no_wrap=True, max_width=30)
    grid.add_column(style="dim", justify="right", no_wrap=True)
    rows = [(str(_PURPOSES[t.purpose]), name_of(coach, t.subject), t.minutes) for t in tasks]
    rows += [(tr("Sit", "模拟"), Text(tr("A mock interview", "模拟面试")), mock_minutes)] * bool(
        mock_minutes
    )
    for purpose, name, minutes in rows:
        grid.add_row(purpose, name, tr(f"{max(minutes, 1):.0f} min", f"{max(minutes, 1):.0f} 分钟"))
    return grid


def next_line(coach: Coach) -> Text | None:
    steps = [
        Text.assemble((f"{_PURPOSES[task.purpose]} ".lower(), "cyan"), name_of(coach, task.subject))
        for task in coach.next_steps()
    ]
    title = tr("Next: ", "下一步：")
    return Text.assemble((title, "bold"), Text(tr("; ", "；")).join(steps)) if steps else None


def trend_line(mocks: list[Score]) -> Text | None:
    scores = " → ".join(f"{mock.right}/{mock.of}" for mock in mocks)
    return Text.assemble((tr("Mock interviews: ", "模拟面试："), "bold"), scores) if mocks else None


def _reason(s: Standing, coach: Coach) -> str:
    if s.state == "unseen":
        return ""
    if s.state == "solid" and not s.answered:
        return tr("proved; still to explain", "已答对，还没讲过")
    if s.state == "solid":
        return tr("proved on a later day", "隔天仍能答对")
    if not s.answered:
        return tr("only touched on", "只是顺带考到过")
    if any(coach.cards.card(q).suspended for q in (s.question, *s.tests) if q.id in s.missed):
        return tr("a miss is suspended", "错题已暂停")
    if s.missed:
        return tr(f"{len(s.missed)} missed", f"{len(s.missed)} 题答错")
    if s.is_proven:
        return tr("may fade by the day", "到面试时可能会忘")
    if s.answered == coach.today or coach.today in s.miss_days:
        return tr("to prove on another day", "要隔天再检验")
    return tr(f"needs {s.proofs_needed} more right", f"还需答对 {s.proofs_needed} 题")
