"""The three things that the coach needs to know. Enter alone skips them all."""

from collections.abc import Callable
from contextlib import suppress

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult

from bnquiz import settings
from bnquiz.language import Problem, tr
from bnquiz.render.layout import plain
from bnquiz.render.picture import AIM_NAMES
from bnquiz.tui.base.form import Line
from bnquiz.tui.base.keys import Key
from bnquiz.tui.base.page import Page
from bnquiz.tui.base.widgets import Scroller, View

_AIMS = (None, *settings.AIMS)


class Aims(View, can_focus=True):
    ALLOW_SELECT = False

    def __init__(self, aim: str | None) -> None:
        super().__init__(self._draw_row)
        self.place = _AIMS.index(aim)

    def choose(self, place: int) -> None:
        self.place = place % len(_AIMS)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        self.choose(event.style.meta.get("aim", self.place))

    def _draw_row(self) -> Text:
        row = Text()
        for place, aim in enumerate(_AIMS):
            style = Style(reverse=place == self.place, meta={"aim": place})
            row.append(f"{'●' if place == self.place else '○'} {AIM_NAMES[aim]}", style).append(
                "  "
            )
        return row


class Setup(Page):
    def __init__(self, then: Callable[[], Page] | None = None) -> None:
        """`then` takes its place afterwards, on the first launch."""
        super().__init__()
        saved, day = settings.load(), self.app.cards().interview
        self._then, self._problem = then, ""
        self._shown = (str(day or ""), f"{saved.minutes:g}" if saved.minutes else "")
        self._date, self._minutes = map(Line, self._shown)
        self._aims = Aims(saved.aim)
        self._minutes.placeholder = str(settings.USUAL_MINUTES)
        self._date.select_on_focus = self._minutes.select_on_focus = True

    def heading(self) -> str:
        return tr("Your interview", "你的面试")

    def body(self) -> ComposeResult:
        when = (
            "When is it? Such as 15 March, Friday, or 5 for five days. Empty for no date.",
            "面试在哪天？例如 3月15日、下周五，或输入 5 表示五天后。没定可以留空。",
        )
        with Scroller(id="setup", can_focus=False):
            yield View(lambda: tr(*when))
            yield self._date
            yield View(lambda: tr("How many minutes do you have each day?", "每天能学多少分钟？"))
            yield self._minutes
            yield View(
                lambda: tr(
                    "What do you aim at? It decides what follows the core.",
                    "你的方向是？它决定学完核心内容后学什么。",
                )
            )
            yield self._aims
            yield View(lambda: plain(f"! {self._problem}", "yellow") if self._problem else None)

    def keys(self) -> list[Key]:
        aims = self._aims
        label = tr("Next", "下一项") if self._is_filling_in() else tr("Done", "完成")
        if self._then and not (self._date.value or self._minutes.value or aims.place):
            label = tr("Skip", "跳过")
        keys = [
            Key("enter", label, self._enter),
            Key("↑↓", tr("Move", "移动"), self.focus_next),
            Key("down", "", self.focus_next),
            Key("up", "", self.focus_previous),
            Key("ctrl+l", tr("中文", "English"), self.app.switch_language),
        ]
        if self.focused is aims:
            keys += [
                Key("←→", tr("Choose", "选择"), lambda: aims.choose(aims.place + 1)),
                Key("right space", "", lambda: aims.choose(aims.place + 1)),
                Key("left", "", lambda: aims.choose(aims.place - 1)),
            ]
        return keys

    def on_input_changed(self) -> None:
        self.redraw_bars()

    def leave(self) -> None:
        if self._then:
            self.replace_with(self._then())
        else:
            super().leave()

    def _is_filling_in(self) -> bool:
        """Whoever answers one question on the first launch is led through the rest."""
        lines = dict(zip((self._date, self._minutes), self._shown, strict=True))
        changed = [line for line, shown in lines.items() if line.value != shown]
        return self.focused in (lines if self._then and changed else changed)

    def _enter(self) -> None:
        from bnquiz.history.dates import read_date, read_minutes

        history, typed, self._problem = self.app.history, self._date.value.strip(), ""
        try:
            is_changed = typed != self._shown[0]
            day = read_date(typed, history.now().date()) if typed and is_changed else None
            minutes = read_minutes(self._minutes.value or self._minutes.placeholder)
        except Problem as problem:
            self._problem = str(problem)
            self.redraw()
            return
        if self._is_filling_in():
            self.focus_next()
            self.redraw()
            return
        with self.app.reporting():
            if is_changed:
                history.set_interview_date(day)
            settings.save(minutes=minutes, aim=_AIMS[self._aims.place])
        self.leave()


def after_setup(page: Callable[[], Page]) -> Page:
    """On the first launch, the setup comes before it."""
    with suppress(Problem):  # Home tells of a damaged store
        if settings.load().minutes is None:
            return Setup(page)
    return page()
