"""What pages need of the app. It paints before torch is loaded."""

import asyncio
import gc
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import ClassVar, Literal, TypeVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.reactive import Reactive
from textual.screen import Screen
from textual.signal import Signal
from textual.theme import Theme

from bnquiz import settings
from bnquiz.bank.load import Bank
from bnquiz.bank.question import Question
from bnquiz.bank.variant import Variant
from bnquiz.history.flashcards import Flashcards
from bnquiz.history.log import History
from bnquiz.lab.events import Ready
from bnquiz.lab.lab import Lab
from bnquiz.language import Problem, language, set_language, tr
from bnquiz.render.layout import wrap_chinese
from bnquiz.sessions.today import load_cards
from bnquiz.tui.base import themes
from bnquiz.tui.base.keys import feed
from bnquiz.tui.base.widgets import Lines

WIDE = 110  # columns
_AGAIN_SECONDS = 3
Mode = Literal["today", "review", "interview", "lessons", "playground"]
T = TypeVar("T")


class Shell(App[Problem | None]):
    """Its result is the Problem that made it close, if one did."""

    TITLE = "bnquiz"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", show=False)]
    # As defaults: to assign them would parse the stylesheet twice.
    ansi_theme_dark = Reactive(themes.ANSI_DARK, init=False)
    ansi_theme_light = Reactive(themes.ANSI_LIGHT, init=False)

    def __init__(
        self,
        first_page: Callable[[], Screen[None]],
        bank: Bank,
        lab: Lab,
        history: History,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self.bank, self.lab, self.history, self.seed = bank, lab, history, seed
        self.ready: Ready | None = None
        self.typed: asyncio.Queue[events.Event] = asyncio.Queue()
        self._first_page = first_page
        self._interrupted_at = -math.inf
        self.language_changed = Signal[None](self, "language")
        self.animation_level = "none"
        for theme in (themes.DARK, themes.LIGHT):
            self.register_theme(theme)
        if settings.load().theme == "light":
            self.theme = "light"
        wrap_chinese()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            from bnquiz.tui.base import windows

            return windows.Driver
        return super().get_driver_class()

    def get_theme(self, theme_name: str) -> Theme:
        """Dark is the default from the start: setting a theme would parse the stylesheet twice."""
        return themes.LIGHT if theme_name == "light" else themes.DARK

    def on_mount(self) -> None:
        self.call_later(self._open)  # Textual throws away what is painted while it mounts

    def _open(self) -> None:
        try:
            self.push_screen(self._first_page())
        except Problem as problem:
            self.give_up(problem)
            return
        for fault in settings.faults():
            self.report(str(fault))
        self.run_worker(feed(self, self.typed, self._send))
        self.call_after_refresh(lambda: self.run_worker(self._load_torch()))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.typed.put_nowait(event)
        else:
            await super().on_event(event)

    async def _send(self, event: events.Event) -> None:
        if getattr(event, "key", "") != "ctrl+c":
            self._interrupted_at = -math.inf
        await super().on_event(event)

    def action_interrupt(self) -> None:
        """Reached only with nothing to copy or to stop."""
        if time.monotonic() - self._interrupted_at < _AGAIN_SECONDS:
            self.exit()
        self._interrupted_at = time.monotonic()
        again = tr("Press ctrl+c again to quit.", "再按一次 ctrl+c 退出。")
        self.notify(again, timeout=_AGAIN_SECONDS)

    def copy_to_clipboard(self, text: str) -> None:
        super().copy_to_clipboard(text)
        threading.Thread(target=_copy, args=[text], daemon=True).start()
        self.notify(tr("Copied.", "已复制。"), timeout=1.5)

    def status(self) -> str:
        if self.ready is None:
            return tr("loading torch…", "正在加载 torch…")
        ready = self.lab.placement.ready or self.ready
        return f"{ready.device} · torch {ready.torch_version.partition('+')[0]}"

    def back(self) -> None:
        if len(self.screen_stack) > 2:  # Textual keeps a blank screen at the bottom
            self.pop_screen()
        else:
            self.exit()

    def start_quiz(self, questions: list[Question]) -> None:
        raise NotImplementedError

    def open_lesson(self, topic: str, about: str | None = None) -> None:
        raise NotImplementedError

    def try_it(self, variant: Variant) -> None:
        raise NotImplementedError

    def open_mode(self, mode: Mode, minutes: float | None = None) -> None:
        raise NotImplementedError

    def cards(self) -> Flashcards:
        return load_cards(self.bank, self.history)

    async def wait_for(self, future: Future[T]) -> T | None:
        """None if the device is missing, in which case the app is closing with that message."""
        try:
            return await asyncio.shield(asyncio.wrap_future(future))
        except Problem as problem:
            self.give_up(problem)
            return None

    def give_up(self, problem: Problem) -> None:
        self.exit(problem)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a Problem raised in the block, and carry on."""
        try:
            yield
        except Problem as problem:
            self.report(str(problem))

    def report(self, message: str) -> None:
        self.notify(message, severity="error", timeout=15, markup=False)

    def switch_language(self) -> None:
        set_language("en" if language() == "zh" else "zh")
        self._redraw("Lines")
        self.language_changed.publish(None)
        with self.reporting():
            settings.save(language=language())

    def switch_theme(self) -> None:
        self.theme = "light" if self.current_theme.dark else "dark"
        with self.reporting():
            settings.save(theme=self.theme)

    async def _load_torch(self) -> None:
        if not self.is_headless:  # short collections, and seldom a full one, so no key waits
            gc.freeze()
            gc.set_threshold(30_000, 20, 20)
        self.ready = await self.wait_for(self.lab.start())
        self._redraw("#status")
        if self.ready:  # an accelerator joins when it has started
            self.ready = await self.wait_for(self.lab.placement.best)
            self._redraw("#status")

    def _redraw(self, selector: str) -> None:
        for widget in self.screen.query(selector).results(Lines) if self.screen_stack else ():
            widget.redraw()


def _copy(text: str) -> None:
    """Textual's escape code works through SSH, but macOS Terminal and some others ignore it."""
    import pyperclip

    with suppress(pyperclip.PyperclipException):  # a machine with no desktop has no clipboard
        pyperclip.copy(text)
