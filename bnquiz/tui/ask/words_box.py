"""The box for an answer in words, with its timer."""

import time

from textual import events
from textual.app import ComposeResult

from bnquiz.bank.variant import Variant
from bnquiz.grading.kinds import kind_of
from bnquiz.grading.verdict import Verdict
from bnquiz.history.drafts import Draft
from bnquiz.language import tr
from bnquiz.render.agenda import clock
from bnquiz.tui.ask.boxes import AnswerBox
from bnquiz.tui.base.area import Area
from bnquiz.tui.base.widgets import View


class Words(Area):
    """A paragraph. Enter is left to the page, where it hands the answer in."""

    def on_mount(self) -> None:
        self.highlight_cursor_line = False
        self.move_cursor(self.document.end)

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            event.prevent_default()


class WordsBox(AnswerBox):
    def __init__(self, variant: Variant, draft: Draft | None, typed: str) -> None:
        super().__init__(variant)
        self._words, self._opened = Words("", draft, typed), time.monotonic()
        self._timer = View(self._draw_timer, classes="muted")

    def _draw_timer(self) -> str:
        spent = clock(int(time.monotonic() - self._opened))
        return f"{kind_of(self.variant).how()} · " + tr(
            f"{spent}, aim for 1:00", f"{spent}，目标 1:00"
        )

    def compose(self) -> ComposeResult:
        yield self._words
        yield self._timer

    def on_mount(self) -> None:
        self.set_interval(1, self._timer.redraw)

    def text(self) -> str:
        return self._words.source

    def recorded(self, verdict: Verdict) -> None:
        self._words.settle()
