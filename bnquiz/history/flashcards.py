"""The bank beside the learner's cards, as they are at one moment."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property

from bnquiz.bank.load import Bank
from bnquiz.bank.question import Question
from bnquiz.history.card import Card, day_of
from bnquiz.history.log import History
from bnquiz.settings import Settings

WARM_UP_MINUTES = 10  # on the day of the interview


class Flashcards:
    def __init__(self, bank: Bank, history: History, settings: Settings) -> None:
        self.now, self.settings = history.now(), settings
        self.today = day_of(self.now)
        day = history.interview_date
        self.interview = day if day and day >= self.today else None
        self.activity = history.activity()
        self._bank, self._cards = bank, history.cards()

    @cached_property
    def questions(self) -> list[Question]:
        return self._bank.in_study_order(self._bank.askable(), self.settings.aim)

    @property
    def minutes(self) -> float:
        """For today."""
        minutes = self.settings.minutes_a_day
        return min(minutes, WARM_UP_MINUTES) if self.interview == self.today else minutes

    @property
    def days_left(self) -> int | None:
        """By the calendar, as people count them."""
        return max((self.interview - self.now.date()).days, 0) if self.interview else None

    def card(self, question: Question) -> Card:
        return self._cards.get(question.id) or Card(question.id)

    def is_flashcard(self, question: Question) -> bool:
        """A coding task becomes one only once it was missed."""
        return not question.is_coding or self.card(question).ever_missed

    def scheduled(self) -> list[tuple[datetime, Question]]:
        met = (q for q in self.questions if q.id in self._cards and self.is_flashcard(q))
        dues = ((self.card(question).due(self.now), question) for question in met)
        return [(due, question) for due, question in dues if due]

    def due(self) -> list[Question]:
        """Missed ones first."""
        due = (question for when, question in self.scheduled() if when <= self.now)
        return sorted(due, key=lambda question: not self.card(question).missed)

    def next_due(self) -> datetime | None:
        return min((when for when, _ in self.scheduled() if when > self.now), default=None)

    def unseen(self) -> list[Question]:
        cards = ((q, self.card(q)) for q in self.questions if not q.is_coding)
        return [question for question, card in cards if not (card.first_day or card.suspended)]

    def suspended(self) -> list[Question]:
        return [question for question in self.questions if self.card(question).suspended]

    def share(self) -> tuple[list[Question], list[Question]]:
        """The due and the new cards that are left for today, at about a minute each."""
        cards = self._cards.values()
        room = max(round(self.minutes) - sum(card.last_day == self.today for card in cards), 0)
        waiting = self.due()
        again = [q for q in waiting if self.card(q).last_day == self.today]
        due = [q for q in waiting if q not in again][:room]
        new = 0 if self.interview == self.today else room - len(due)
        if (chosen := self.settings.new_per_day) is not None:
            new = chosen - sum(card.first_day == self.today for card in cards)
        return again + due, self.unseen()[: max(new, 0)]

    def limited_to(self, questions: Iterable[Question]) -> "Flashcards":
        self.questions = self._bank.in_study_order(questions, self.settings.aim)
        return self

    def enough_for(self, n: int) -> "Flashcards":
        """What has a card, and the next `n` new quick ones. The rest of the bank stays unparsed."""
        ids, new = dict.fromkeys(self._cards), set()
        for question in self._bank.core_and_tests():
            ids[question.id] = None
            if question.is_quick and question.id not in self._cards:
                new.add(question.id)
            if len(new) == n:
                return self.limited_to(q for q in map(self._bank.find, ids) if q and q.spec.box)
        return self
