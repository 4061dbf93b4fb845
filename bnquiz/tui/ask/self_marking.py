"""Marking one's own words against the key points, and against what people get wrong."""

from collections.abc import Callable

from rich.console import Group
from textual.app import ComposeResult
from textual.containers import Container

from bnquiz.bank.variant import Variant, draw
from bnquiz.grading.kinds import kind_of
from bnquiz.grading.open import mark
from bnquiz.grading.verdict import Verdict
from bnquiz.language import tr
from bnquiz.render.layout import plain, spaced
from bnquiz.render.prose import Prose
from bnquiz.tui.base.keys import Key
from bnquiz.tui.base.page import Page
from bnquiz.tui.base.picker import Picker
from bnquiz.tui.base.shell import Shell
from bnquiz.tui.base.widgets import Scroller, View


class Marking(Page):
    def __init__(
        self, variant: Variant, words: str, on_marked: Callable[[Verdict | None], None]
    ) -> None:
        """`on_marked` gets None if the learner leaves without marking."""
        super().__init__()
        self._variant, self._words, self._on_marked = variant, words, on_marked
        points, myths = variant.question.points, variant.question.myths
        self._first_myth = len(points)
        self._ticks = Picker(
            [*"12345678"[: len(points)], *"ABCD"[: len(myths)]],
            lambda i: Prose(str((*points, *myths)[i].text)),
            several=True,
            headings={
                0: lambda: tr("Tick the key points that you made.", "勾选你答到的要点。"),
                len(points): lambda: tr(
                    "These are wrong. Tick any that you said.",
                    "这些说法是错的。你说过哪条就勾哪条。",
                ),
            },
        )

    def heading(self) -> str:
        return tr("Mark yourself", "自评")

    def body(self) -> ComposeResult:
        with Scroller(id="marking"), Container():
            yield View(self._draw_answer)
            yield self._ticks

    def keys(self) -> list[Key]:
        return [
            Key("enter", tr("Done", "完成"), self._done),
            *self._ticks.keys(),
            copy_key(self.app, self._variant, self._words),
            Key("escape", tr("Leave unmarked", "暂不自评"), self.leave),
        ]

    def leave(self) -> None:
        self.app.pop_screen()
        self._on_marked(None)

    def _draw_answer(self) -> Group:
        words = plain(f"> {self._words}", "italic") if self._words.strip() else None
        return spaced([Prose(self._variant.prompt), words])

    def _done(self) -> None:
        points = [i for i in self._ticks.picked if i < self._first_myth]
        myths = [i - self._first_myth for i in self._ticks.picked if i >= self._first_myth]
        self.app.pop_screen()
        self._on_marked(mark(self._variant, self._words, points, myths))


def copy_key(app: Shell, variant: Variant, words: str) -> Key:
    """Only to the clipboard: bnquiz sends nothing anywhere."""

    async def copy() -> None:
        from bnquiz.export.notes import Note
        from bnquiz.export.request import marking_request

        measured = []
        for kind in (kind_of(draw(test)) for test in app.bank.tests_of(variant.question)):
            result = await app.wait_for(app.lab.submit(kind.job()).future)
            if result and not kind.why_unsettled(result):
                measured.append(Note(kind.key(result), result))
        app.copy_to_clipboard(marking_request(kind_of(variant).key(None), words, measured))

    return Key("y", tr("Copy for a marker", "复制给别人评"), lambda: app.run_worker(copy()))
