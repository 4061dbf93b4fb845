"""The course of a mock interview: core questions, each cross-examined, and then one coding task."""

from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random
from typing import Literal

from msgspec import Struct

from bnquiz.bank.load import Bank
from bnquiz.bank.question import Question
from bnquiz.bank.schema import Point
from bnquiz.bank.variant import Variant
from bnquiz.grading.verdict import Verdict
from bnquiz.history.card import Card, day_of
from bnquiz.history.log import History
from bnquiz.sessions.follow_ups import FOLLOW_UPS, About, follow_ups
from bnquiz.sessions.picking import variants

_TALKING_SHARE = 0.55  # of the time, before the coding task
_MINUTES_A_THEME = 3  # at the least, so that a round has an end however fast it is played
_SHORTEST_WITH_CODE = 10  # minutes

Part = Literal["explaining", "follow-ups", "coding"]


class Turn(Struct):
    variant: Variant
    point: Point | None = None  # of a follow-up: the key point or myth that it tests
    about: About = "gap"
    typed: str = ""  # what is in the box, whether or not it was handed in
    to_mark: bool = False  # words that were handed in
    verdict: Verdict | None = None  # None: not answered, or not marked
    seconds: float = 0

    @property
    def part(self) -> Part:
        question = self.variant.question
        return (
            "explaining" if question.is_spoken else "coding" if question.is_coding else "follow-ups"
        )


class Round:
    def __init__(
        self,
        bank: Bank,
        history: History,
        minutes: float,
        seed: int | None = None,
        aim: str | None = None,
        turns: list[Turn] | None = None,
    ) -> None:
        """What comes next follows from the turns alone, so they are enough to resume it."""
        self.turns, self.minutes, self.seed, self.aim = turns or [], minutes, seed, aim
        self.started, self.is_over = history.now(), False
        self.bank, self.history, self._rng = bank, history, Random(seed)
        self._clock_read: datetime | None = None  # None while the clock stands
        if not self.turns:
            self.advance()

    @property
    def has_code(self) -> bool:
        return self.minutes >= _SHORTEST_WITH_CODE

    def start_clock(self) -> None:
        self._clock_read = self.history.now()

    def time_spent(self) -> timedelta:
        """Reading the clock charges the time since the last reading to the current turn."""
        if self._clock_read and not self.is_over:
            before, self._clock_read = self._clock_read, self.history.now()
            self.turns[-1].seconds += max((self._clock_read - before).total_seconds(), 0)
        return min(
            timedelta(seconds=sum(t.seconds for t in self.turns)), timedelta(minutes=self.minutes)
        )

    def time_left(self) -> timedelta:
        return timedelta(minutes=self.minutes) - self.time_spent()

    def advance(self) -> Turn | None:
        """None when the round is over."""
        if self.turns and not self.time_left():
            return None
        if turn := self._follow_up() or self._next_subject():
            self.turns.append(turn)
        return turn

    def themes(self) -> list[tuple[Turn, list[Turn]]]:
        """Each answer in words, with its follow-ups."""
        themes: list[tuple[Turn, list[Turn]]] = []
        for turn in self.turns:
            if turn.part == "explaining":
                themes.append((turn, []))
            elif turn.part == "follow-ups":
                themes[-1][1].append(turn)
        return themes

    def _follow_up(self) -> Turn | None:
        if not self.turns or self.turns[-1].part == "coding":
            return None
        opener, since = self.themes()[-1]
        is_late = self.time_spent() > timedelta(minutes=self.minutes * _TALKING_SHARE)
        if opener.verdict is None or len(since) >= FOLLOW_UPS - is_late:
            return None
        earlier = {turn.variant.question.id for turn in self.turns[: -len(since) or None]}
        salt = self.started if self.seed is None else self.seed

        def rank(question: Question) -> float | None:  # the same at each turn, and after a resume
            shuffled = Random(f"{salt}/{question.id}").random()
            return None if question.id in earlier else shuffled

        for chosen in follow_ups(self.bank, opener.verdict, rank)[len(since) :]:
            return Turn(chosen.variant(self.seed), chosen.point, chosen.about)
        return None

    def _next_subject(self) -> Turn | None:
        has_coded = any(turn.part == "coding" for turn in self.turns)
        has_talked = len(self.themes()) >= max(self.minutes // _MINUTES_A_THEME, 1)
        is_late = self.time_spent() >= timedelta(minutes=self.minutes * _TALKING_SHARE)
        if self.has_code and not has_coded and (is_late or has_talked):
            return self._pick(lambda q: q.is_coding and q.spec.level <= 1 + (self.minutes >= 20))
        if has_talked or (self.turns and self.time_left() < timedelta(minutes=2)):
            return None
        return self._pick(lambda question: question.is_spoken)

    def _pick(self, is_wanted: Callable[[Question], bool]) -> Turn | None:
        """By lot, as interviews do: in proportion to how often each is asked."""
        weights = {item.id: item.asked + 2.0 for item in self.bank.core.items}
        aimed, cards = self.bank.core.aims.get(self.aim or "", []), self.history.cards()
        asked = [turn.variant.question for turn in self.turns]
        lots: dict[str, float] = {}
        for question in filter(is_wanted, self.bank.askable()):
            is_likely = question.topic in aimed or (
                question.is_coding and (question.spec.most_asked or bool(question.faults))
            )
            weight = weights.get(question.id, 3 * is_likely or 1e-9)
            card = cards.get(question.id) or Card(question.id)
            if question not in asked and not card.suspended:
                is_stale = card.was_shown_on(day_of(self.started))
                repeats = sum(other.topic == question.topic for other in asked) + is_stale
                lots[question.id] = weight / 5**repeats
        if not lots:
            return None
        [id] = self._rng.choices(list(lots), list(lots.values()))
        return Turn(variants([self.bank.get(id)], self.seed)[0])
