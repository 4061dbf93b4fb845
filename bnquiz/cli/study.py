"""bnquiz today, bnquiz quiz, bnquiz review, bnquiz interview"""

import re
from typing import TYPE_CHECKING

import click

from bnquiz import settings
from bnquiz.cli.group import main
from bnquiz.cli.help import option
from bnquiz.cli.options import Options, Positive, complete_id, core_option, shared, topic_option
from bnquiz.cli.terminal import need_terminal, open_app, print_json
from bnquiz.language import Problem, tr
from bnquiz.sessions import INTERVIEW_MINUTES, QUIZ_SIZE

if TYPE_CHECKING:
    from bnquiz.bank.question import Question


@main.command(zh="开始今天的学习。")
@option(
    "--minutes",
    metavar="M",
    type=Positive(settings.MAX_MINUTES),
    help="How long this sitting lasts (default: what is left of today's minutes).",
    zh="这次学多少分钟（默认：今天剩下的时间）。",
)
@shared("seed", "device", "json")
def today(options: Options, minutes: float | None) -> None:
    """Do today's session."""
    if options.json:
        coach = options.coach()
        plan = coach.plan(minutes) if minutes else coach.rest_of_today
        items = [
            (q.id, q.kind, coach.diary.minutes_for(q)) for t in plan.tasks for q in t.questions
        ]
        items += [("mock-interview", "interview", plan.mock_minutes)] * bool(plan.mock_minutes)
        listed = [{"id": id, "kind": kind, "minutes": round(m, 1)} for id, kind, m in items]
        print_json({"minutes": round(plan.minutes, 1), "items": listed})
        return
    need_terminal("bnquiz today --json")
    from bnquiz.sessions.today import Today
    from bnquiz.tui.ask.quiz_page import today_page
    from bnquiz.tui.base.page import Page
    from bnquiz.tui.home.setup import after_setup

    def session() -> Page:
        return today_page(Today(options.bank, options.history, minutes, options.seed))

    open_app(options, session if minutes else lambda: after_setup(session))


@main.command(zh="做一组测验。")
@click.argument("ids", metavar="[ID]...", nargs=-1, shell_complete=complete_id)
@topic_option
@core_option
@option(
    "--level",
    type=click.IntRange(1, 3),
    metavar="L",
    help="Only this level, 1 to 3.",
    zh="只出这个难度的题，1 到 3。",
)
@option(
    "-n",
    type=click.IntRange(1),
    metavar="N",
    help=f"How many questions (default {QUIZ_SIZE}).",
    zh=f"题数（默认 {QUIZ_SIZE}）。",
)
@option(
    "--other-chair",
    is_flag=True,
    help="Be the interviewer: find a candidate's wrong sentence.",
    zh="你来当面试官：找出候选人说错的那一句。",
)
@shared("seed", "set", "device")
def quiz(
    options: Options,
    ids: tuple[str, ...],
    topic: str | None,
    core: bool,
    level: int | None,
    n: int | None,
    other_chair: bool,
) -> None:
    """Take a quiz."""
    from bnquiz.sessions import follow_ups, picking
    from bnquiz.sessions.quiz import Quiz
    from bnquiz.sessions.today import load_cards

    bank, seed, size = options.bank, options.seed, n or QUIZ_SIZE

    def chosen() -> "list[Question]":
        return list(map(bank.get_askable, ids)) or options.chosen(bank.askable(topic, level), core)

    if other_chair:
        answers = (
            follow_ups.other_chair(bank, q, seed) for q in bank.in_study_order(chosen(), None)
        )
        dealt = list(filter(None, answers))[:size]
    elif ids:
        dealt = picking.variants(chosen()[:n], seed, options.overrides)
        dealt = list(map(picking.resumed, dealt)) if seed is None else dealt
    else:
        cards = load_cards(bank, options.history)
        cards = cards.limited_to(chosen()) if topic or level or core else cards.enough_for(size)
        dealt = picking.deal(cards, size, seed, options.overrides)
    if not dealt:
        raise Problem("None of these has a candidate's answer.", "这些题都没有候选人的回答。")
    need_terminal("bnquiz show ID, bnquiz answer ID TEXT")
    from bnquiz.tui.ask.quiz_page import QuizPage

    open_app(options, lambda: QuizPage(Quiz(dealt, bank, options.history, seed)))


@main.command(zh="复习卡片。")
@topic_option
@core_option
@option(
    "--cram",
    is_flag=True,
    help="Go through every card, and leave the schedule alone.",
    zh="把所有卡片过一遍，不改动复习计划。",
)
@option(
    "--new",
    metavar="N",
    help="New cards a day from now on, or auto (the default).",
    zh="今后每天的新卡片数，或 auto（默认）。",
)
@option(
    "--restore",
    metavar="ID",
    shell_complete=complete_id,
    help="Restore a suspended card, and exit.",
    zh="恢复一张已暂停的卡片，然后退出。",
)
@shared("seed", "device")
def review(
    options: Options,
    topic: str | None,
    core: bool,
    cram: bool,
    new: str | None,
    restore: str | None,
) -> None:
    """Review flashcards."""
    if restore:
        card = options.history.cards().get(options.bank.get_askable(restore).id)
        if not (card and card.suspended):
            raise Problem(f"{restore} is not suspended.", f"{restore} 没有被暂停。")
        options.history.suspend(restore, suspended=False)
        click.echo(tr(f"Restored {restore}.", f"已恢复 {restore}。"))
        return
    if new is not None and not re.fullmatch(r"auto|\d{1,4}", new):
        raise click.BadParameter(f"{new!r} is not 0 to 9999, or auto.", param_hint="--new")
    questions = options.chosen(options.bank.askable(topic), core)
    need_terminal("bnquiz stats, bnquiz show ID, bnquiz answer ID TEXT")
    if new is not None:
        settings.save(new_per_day=None if new == "auto" else int(new))
    from bnquiz.tui.ask.review_page import Review

    open_app(options, lambda: Review(questions, cram))


@main.command(zh="参加限时模拟面试，或查看以往的报告。")
@option(
    "--minutes",
    default=INTERVIEW_MINUTES,
    metavar="M",
    type=Positive(240),
    help=f"How long the round lasts (default {INTERVIEW_MINUTES}).",
    zh=f"面试多少分钟（默认 {INTERVIEW_MINUTES}）。",
)
@shared("seed", "device")
def interview(options: Options, minutes: float) -> None:
    """Sit a timed mock interview, or reopen a report."""
    need_terminal("bnquiz show ID, bnquiz answer ID TEXT")
    from bnquiz.sessions.interview import Round
    from bnquiz.tui.ask.briefing import Briefing

    round = Round(options.bank, options.history, minutes, options.seed, settings.load().aim)
    open_app(options, lambda: Briefing(round))
