"""Flashcard review: deal a card, turn it, rate it."""

from functools import partial

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.containers import Container

from bnquiz.bank.claims import claims
from bnquiz.bank.question import Question
from bnquiz.bank.variant import Variant
from bnquiz.grading.verdict import Verdict
from bnquiz.history.card import AGAIN, GOOD, RATINGS, earned
from bnquiz.lab.result import Result
from bnquiz.language import Problem, Text, tr
from bnquiz.render.agenda import finished_view, interval
from bnquiz.render.answers import back_view, typed_view, verdict_view
from bnquiz.render.layout import spaced
from bnquiz.sessions.review import MORE, Back, Deck
from bnquiz.tui.ask.flashcard import Flashcard
from bnquiz.tui.ask.script_page import lesson_key, proof_keys, script_key
from bnquiz.tui.base.keys import Key
from bnquiz.tui.base.page import Page
from bnquiz.tui.base.widgets import Scroller, View

POLL_SECONDS = 5  # while nothing is due
_NAMES = (Text("Again", "重来"), Text("Hard", "困难"), Text("Good", "良好"), Text("Easy", "简单"))


class Review(Page):
    AUTO_FOCUS = ""

    def __init__(self, questions: list[Question], cram: bool = False) -> None:
        super().__init__()
        self._questions = questions
        self._deck = Deck(lambda: self.app.cards().limited_to(questions), self.app.history, cram)
        self._table = Container(id="card-table")
        self._card: Flashcard | None = None
        self._back: Back | None = None
        self._left = 0
        self._finished = False

    def heading(self) -> str:
        parts = [tr("Cram", "突击") if self._deck.cram else tr("Review", "复习")]
        if self._card:
            parts.append(str(self.app.bank.topics[self._card.variant.question.topic].title))
            is_new = self._deck.cards.card(self._card.variant.question).first_day is None
            parts += [tr("new", "新卡")] * is_new
            parts.append(tr(f"{self._left} left", f"还剩 {self._left} 张"))
        return " · ".join(parts)

    def body(self) -> ComposeResult:
        with self._table:
            with Scroller(id="finished", can_focus=False):
                yield View(lambda: finished_view(self._deck) if self._finished else "")
            yield View(self._echo_note, id="echo", classes="warning")

    def keys(self) -> list[Key]:
        undo = [Key("u ctrl+z", tr("Undo", "撤销"), self._undo)] * self._deck.can_undo
        if self._finished:
            return self._finished_keys() + undo
        if (card := self._card) is None or card.stage in ("opening", "waiting"):
            return []
        own = self._back_keys(self._back) if self._back else card.front_keys()
        others = [
            Key("ctrl+s" if self.focused else "s ctrl+s", tr("Suspend", "暂停"), self._suspend),
            Key("ctrl+n", tr("Skip", "跳过"), self._skip, in_bar=self._back is None),
        ]
        return own + undo + others + card.scroll_keys()

    async def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._deal_if_due)
        self._deal()

    def on_unmount(self) -> None:
        self._leave_card()

    def leave(self) -> None:
        if not (self._card and self._card.typed and self._card.holds_on()):
            self._leave_card()
            super().leave()

    def _back_keys(self, back: Back) -> list[Key]:
        if not back.can_be_rated:
            return [Key("enter", tr("Next", "下一张"), self._skip), *self._further(back)]
        dues = {} if self._deck.cram else self._deck.intervals(back)
        keys = []
        for rating, name in zip(RATINGS, _NAMES, strict=True):
            label = f"{name} · {interval(dues[rating], back.at)}" if dues else str(name)
            # An answer that was just seen comes back in minutes whatever its rating.
            is_offered = rating in (AGAIN, GOOD) or not (dues and back.before.is_fresh(back.at))
            keys.append(Key(str(rating), label * is_offered, partial(self._rate, back, rating)))
        if back.verdict:
            rating = earned(back.verdict.outcome == "correct")
            keys.append(Key("enter", str(_NAMES[rating - 1]), partial(self._rate, back, rating)))
        return keys + self._further(back)

    def _further(self, back: Back) -> list[Key]:
        question, keys = back.variant.question, []
        if back.result:
            keys.append(script_key(self, back.variant, back.result))
        if question.is_spoken:
            keys += proof_keys(self, lambda: claims(str(question.spec.explanation)))
        if question.is_coding:
            keys.append(Key("e", tr("Write it", "动手写"), partial(self._write, question)))
        return [*keys, lesson_key(self, question)]

    def _finished_keys(self) -> list[Key]:
        keys = [Key("enter q escape", tr("Done", "完成"), self.leave)]
        if not self._deck.cram:
            if more := min(MORE, len(self._deck.beyond())):
                keys.append(Key("n", tr(f"{more} more", f"再来 {more} 张"), self._more))
            keys.append(Key("c", tr("Cram", "突击"), self._cram))
        if n := len(self._deck.cards.suspended()):
            keys.append(Key("r", tr(f"Restore {n} suspended", f"恢复 {n} 张已暂停"), self._restore))
        return keys

    def _deal(self) -> None:
        """Show the next card that can be drawn, or the end."""
        try:
            waiting = self._deck.waiting()
        except Problem as problem:  # "nothing is due" would be untrue
            self.app.give_up(problem)
            return
        variant, self._left = None, len(waiting)
        for question in waiting:
            with self.app.reporting():
                variant = self._deck.draw(question, self.app.seed)
                break
            self._deck.skip(question)
        self._show(variant)

    def _deal_if_due(self) -> None:
        if self._finished and self.is_active:
            self._deal()

    def _show(self, variant: Variant | None, back: Back | None = None) -> None:
        self._back, self._finished = back, variant is None
        self._card = Flashcard(self, variant, self._draw_back, self._turn) if variant else None
        self.set_focus(None)
        self.call_next(self._swap, self._card)

    async def _swap(self, card: Flashcard | None) -> None:
        self.query_one("#finished").display = card is None
        if card:
            await card.open_in(self._table)
        else:
            await self._table.remove_children(Flashcard)
            self.redraw()

    def _draw_back(self) -> RenderableType | None:
        if (back := self._back) and back.verdict:
            return spaced([typed_view(back.verdict), verdict_view(back.verdict, self.app.bank)])
        return back_view(back.variant, back.result) if back else None

    def _echo_note(self) -> str | None:
        back = self._back
        if back and not self._deck.cram and back.before.is_fresh(back.at):
            return tr(
                "You saw this answer just now, so it does not count as remembered yet.",
                "你刚看过这道题的答案，所以这次还不算记住。",
            )
        return None

    def _turn(self, variant: Variant, result: Result | None, verdict: Verdict | None) -> None:
        with self.app.reporting():
            self._back = self._deck.turn(variant, result, verdict)
            self._back = self._deck.record(self._back)

    def _leave_card(self) -> None:
        back, self._back = self._back, None
        with self.app.reporting():
            if back:
                self._deck.leave(back)

    def _rate(self, back: Back, rating: int) -> None:
        with self.app.reporting():
            self._deck.rate(back, rating)
            self._deal()

    def _skip(self) -> None:
        assert self._card
        self._deck.skip(self._card.variant.question)
        self._leave_card()
        self._deal()

    def _suspend(self) -> None:
        assert self._card
        with self.app.reporting():
            self._deck.suspend(self._card.variant, self._back)
            self._deal()

    def _undo(self) -> None:
        self._leave_card()
        with self.app.reporting():
            variant, back = self._deck.undo()
            self._left = len({variant.question.id, *(q.id for q in self._deck.waiting())})
            self._show(variant, back)

    def _more(self) -> None:
        self._deck.deal_more()
        self._deal()

    def _restore(self) -> None:
        with self.app.reporting():
            for question in self._deck.cards.suspended():
                self.app.history.suspend(question.id, suspended=False)
        self._deal()

    def _cram(self) -> None:
        with self.app.reporting():
            self.app.switch_screen(Review(self._questions, cram=True))

    def _write(self, question: Question) -> None:
        self._skip()
        self.app.start_quiz([question])
