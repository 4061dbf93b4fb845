"""bnquiz stats, bnquiz date, bnquiz reset"""

from typing import TYPE_CHECKING, Any

import click

from bnquiz import settings
from bnquiz.cli.group import main
from bnquiz.cli.help import option
from bnquiz.cli.options import Options, shared
from bnquiz.cli.terminal import console, print_json
from bnquiz.language import tr

if TYPE_CHECKING:
    from bnquiz.history.progress import Progress
    from bnquiz.sessions.coach import Coach


@main.command(zh="看看自己准备得怎么样。")
@shared("json")
def stats(options: Options) -> None:
    """Show how ready you are."""
    from bnquiz.history.progress import progress

    coach = options.coach()
    found = progress(options.bank, coach.cards)
    if options.json:
        print_json(_progress_json(found) | _core_json(coach) | _date_json(coach))
        return
    from bnquiz.render.standing import progress_view

    console().print(progress_view(found, coach))


@main.command(
    context_settings={"ignore_unknown_options": True},
    zh="查看或设置面试日期、每天的时间和方向。\n\n"
    "WHEN 可以是日期、天数，或“下周五”这样的说法；写 none 表示清除。",
)
@click.argument("words", metavar="[WHEN]", nargs=-1)
@option(
    "--minutes", metavar="M", help="The minutes that you have each day.", zh="每天能学多少分钟。"
)
@option(
    "--aim",
    type=click.Choice([*settings.AIMS, "none"]),
    help="What follows the core.",
    zh="方向：学完核心内容后学什么。",
)
@shared("json")
def date(options: Options, words: tuple[str, ...], minutes: str | None, aim: str | None) -> None:
    """Show or set your interview date, minutes a day and aim.

    WHEN is a date, a number of days, words such as "in 2 weeks" or 下周五, or "none" to clear it.
    """
    from bnquiz.history.dates import read_date, read_minutes

    history, changes = options.history, dict[str, object]()
    if minutes:
        changes["minutes"] = read_minutes(minutes)
    if aim:
        changes["aim"] = None if aim == "none" else aim
    if words:
        history.set_interview_date(read_date(" ".join(words), history.now().date()))
    if changes:
        settings.save(**changes)
    coach = options.coach()
    if options.json:
        print_json(_date_json(coach))
        return
    from bnquiz.render.picture import shortfall, situation

    console().print(*filter(None, [situation(coach), shortfall(coach)]), sep="\n")


@main.command(zh="从头开始，原有记录会先备份。")
@option("--yes", is_flag=True, help="Do not ask first.", zh="不再确认。")
@shared()
def reset(options: Options, yes: bool) -> None:
    """Start afresh, and keep a backup of your history."""
    from bnquiz.render.standing import was_reset

    if not yes:
        click.confirm(tr("Reset all progress?", "要重置全部进度吗？"), abort=True)
    click.echo(was_reset(options.history.reset()))


def _date_json(coach: "Coach") -> dict[str, Any]:
    cards = coach.cards
    return {
        "interview": cards.interview and cards.interview.isoformat(),
        "days_left": cards.days_left,
        "minutes": cards.settings.minutes_a_day,
        "aim": cards.settings.aim,
        "new": len(cards.share()[1]),
        "unseen": len(cards.unseen()),
        "too_short": coach.out_of_reach() > 0,
    }


def _core_json(coach: "Coach") -> dict[str, Any]:
    from msgspec import to_builtins

    return {
        "core": [
            {"id": s.question.id, "title": str(s.question.spec.title), "state": s.state}
            for s in coach.core
        ],
        "next": [task.subject.id for task in coach.next_steps()],
        "mocks": to_builtins(coach.mocks),
    }


def _progress_json(progress: "Progress") -> dict[str, Any]:
    from msgspec import to_builtins

    next_due = progress.cards.next_due()
    return {
        "attempts": progress.attempts,
        "due": len(progress.cards.due()),
        "topics": [
            {
                "id": topic.id,
                "title": str(topic.title),
                "questions": topic.questions,
                "seen": topic.seen,
                "due": topic.due,
                "recall": topic.measured.share,
                "measured": to_builtins(topic.measured),
                "self_marked": to_builtins(topic.self_marked),
            }
            for topic in progress.topics
        ],
        "mistakes": [
            {"id": m.id, "name": str(m.name), "times": m.times, "mended": m.mended}
            for m in progress.mistakes
        ],
        "next_due": next_due and next_due.isoformat(timespec="seconds"),
        "forecast": to_builtins(progress.forecast),
        "activity": to_builtins(progress.activity),
        "streak": progress.streak,
        "suspended": progress.suspended,
    }
