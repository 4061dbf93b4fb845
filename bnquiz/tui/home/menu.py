"""The home screen: how ready the learner is, today's plan, and one key to start it."""

from collections.abc import Callable
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from bnquiz.bank.question import Question
from bnquiz.bank.variant import draw
from bnquiz.export.brief import brief
from bnquiz.language import Problem, tr
from bnquiz.language import Text as Words
from bnquiz.render.layout import plain, spaced
from bnquiz.render.picture import (
    core_list,
    grid_of,
    next_line,
    plan_line,
    readiness,
    shortfall,
    situation,
    tasks_view,
    trend_line,
)
from bnquiz.sessions.coach import Coach
from bnquiz.sessions.today import load_coach
from bnquiz.tui.base.document import Document
from bnquiz.tui.base.keys import Key
from bnquiz.tui.base.page import Page
from bnquiz.tui.base.shell import Mode
from bnquiz.tui.base.widgets import Scroller, View
from bnquiz.tui.home.catalogue import Tasks, Topics
from bnquiz.tui.home.progress_page import ProgressPage
from bnquiz.tui.home.setup import Setup

_MORE_MINUTES = 10
_LISTED = 18  # tasks of the plan


class Home(Page):
    def __init__(self) -> None:
        super().__init__()
        self._loaded: Coach | Problem | None = None

    def body(self) -> ComposeResult:
        with Scroller(id="home"):
            yield View(self._with(self._draw_headline, shows_problem=True))
            with Horizontal(classes="narrow-only"):
                yield View(self._with(self._draw_glance))
            with Horizontal(classes="wide-only"):
                yield View(self._with(lambda coach: core_list(coach, coach.core)))
                yield View(self._with(self._draw_day))

    def keys(self) -> list[Key]:
        app, loaded = self.app, self._load()
        read_brief = partial(self._push, self._brief)
        is_done = isinstance(loaded, Coach) and not loaded.rest_of_today.minutes
        start = Key("enter", tr("Start today", "开始今天的学习"), partial(self._open, "today"))
        if is_done:
            more = tr(f"{_MORE_MINUTES} more minutes", f"再学 {_MORE_MINUTES} 分钟")
            start = Key("enter", more, partial(self._open, "today", _MORE_MINUTES))
            if isinstance(loaded, Coach) and loaded.days_left == 0:
                start = Key("enter", tr("Read the brief", "看考前速览"), read_brief)
        return [
            start,
            Key("i", tr("Mock interview", "模拟面试"), partial(self._open, "interview")),
            Key("l", tr("Lessons", "讲解"), partial(self._open, "lessons")),
            Key("c", tr("Coding", "手写代码"), partial(self._push, lambda: Tasks(app.bank))),
            Key("q", tr("Quiz", "测验"), lambda: app.start_quiz(app.bank.askable())),
            Key("t", tr("Topics", "专题"), partial(self._push, lambda: Topics(app.bank))),
            Key("/", tr("Search", "搜索"), partial(self._push, self._finder)),
            Key("r", tr("Flashcards", "卡片"), partial(self._open, "review")),
            Key("p", tr("Playground", "实验台"), partial(self._open, "playground")),
            Key("s", tr("Progress", "进度"), partial(self._push, ProgressPage)),
            Key("b", tr("Brief", "考前速览"), read_brief),
            Key("d", tr("Date and minutes", "日期与时长"), partial(self._push, lambda: Setup())),
            Key("ctrl+l", tr("中文", "English"), app.switch_language),
            Key("ctrl+q", tr("Quit", "退出"), app.exit),
            Key("escape", "", lambda: None),  # one escape too many should not close the app
        ]

    def on_screen_suspend(self) -> None:
        self._loaded = None

    def _load(self) -> Coach | Problem:
        if self._loaded is None:
            try:
                self._loaded = load_coach(self.app.bank, self.app.history)
            except Problem as problem:
                self._loaded = problem
        return self._loaded

    def _with(
        self, draw: Callable[[Coach], RenderableType], shows_problem: bool = False
    ) -> Callable[[], RenderableType | None]:
        def drawn() -> RenderableType | None:
            if isinstance(loaded := self._load(), Problem):
                return plain(str(loaded), "red") if shows_problem else None
            return draw(loaded)

        return drawn

    def _draw_headline(self, coach: Coach) -> Group:
        return Group(*filter(None, [situation(coach), readiness(coach), shortfall(coach)]))

    def _draw_glance(self, coach: Coach) -> Group:
        lines = [plan_line(coach, coach.rest_of_today), next_line(coach), trend_line(coach.mocks)]
        return spaced([grid_of(coach, coach.core), Group(*filter(None, lines))])

    def _draw_day(self, coach: Coach) -> Group:
        plan = coach.rest_of_today
        more = len(plan.tasks) - _LISTED
        today: list[RenderableType] = [
            plan_line(coach, plan),
            tasks_view(coach, plan.tasks[:_LISTED], plan.mock_minutes),
        ]
        today += [Text(tr(f"and {more} more", f"另有 {more} 项"), "dim")] * (more > 0)
        how = tr(
            "An item is solid once torch has graded you right on it, unaided, on a later day than "
            "you saw the answers, and you are likely to remember it on the date.",
            "看过答案后隔天不靠提示答对实测题，且到面试时多半还记得，才算扎实。",
        )
        return spaced(
            [
                Group(*today),
                None if plan.tasks else next_line(coach),
                trend_line(coach.mocks),
                Text(how, "dim"),
            ]
        )

    def _finder(self) -> Page:
        from bnquiz.tui.base.finder import Entry, Finder

        def open(question: Question) -> None:
            if question.spec.box:
                self.app.start_quiz([question])
            else:
                self.app.try_it(draw(question))

        def find(query: str) -> list[Entry]:
            return [
                Entry(
                    str(q.spec.title),
                    partial(str, self.app.bank.topics[q.topic].title),
                    partial(open, q),
                )
                for q in self.app.bank.search(query)
            ]

        return Finder(partial(tr, "Search", "搜索"), find)

    def _brief(self) -> Page:
        coach = load_coach(self.app.bank, self.app.history)
        return Document(
            Words("Brief", "考前速览"), lambda: brief(coach, coach.cards.questions), "bnquiz-brief"
        )

    def _open(self, mode: Mode, minutes: float | None = None) -> None:
        with self.app.reporting():
            self.app.open_mode(mode, minutes)

    def _push(self, page: Callable[[], Page]) -> None:
        with self.app.reporting():
            self.app.push_screen(page())
