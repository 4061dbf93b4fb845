"""What the learner could do now, and what each task would add to their readiness."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from math import sqrt
from typing import Literal

from msgspec import Struct

from bnquiz.bank.load import Bank
from bnquiz.bank.question import Question
from bnquiz.history.diary import Diary
from bnquiz.history.flashcards import Flashcards
from bnquiz.history.readiness import Standing

Purpose = Literal["meet", "check", "mend", "warm up", "practise", "review", "extra"]

# What each purpose adds to one item's readiness, as a share of all that it could.
_GAIN = {"meet": 0.5, "check": 0.35, "mend": 0.4, "practise": 0.08, "review": 0.25, "extra": 0.4}

_FORM = {"open": 5, "code": 9, "hunt": 36}  # of what lies beyond the core, beside a quick question


class Task(Struct, frozen=True):
    purpose: Purpose
    subject: Question
    questions: list[Question]  # as expected: what is said in words decides its follow-ups
    minutes: float
    worth: float  # for each minute


class Offers:
    def __init__(self, bank: Bank, cards: Flashcards, core: list[Standing], diary: Diary) -> None:
        self.bank, self.cards, self.core, self.diary = bank, cards, core, diary
        self.today = cards.today
        self.days_left = (cards.interview - self.today).days if cards.interview else None
        self.items = {item.id: item for item in bank.core.items}
        self.standings = {standing.question.id: standing for standing in core}

    @cached_property
    def unmet(self) -> list[Standing]:
        """Most asked first, but after whatever each rests on."""
        ordered: dict[str, Standing] = {}

        def add(id: str) -> None:
            for basis in self.items[id].rests_on:
                add(basis)
            ordered.setdefault(id, self.standings[id])

        for id in self.items:
            add(id)
        return [s for s in ordered.values() if not s.answered and self._is_open(s.question)]

    def meeting(self, standing: Standing, follow_ups: int, purpose: Purpose = "meet") -> Task:
        question = standing.question
        is_tested = question.is_coding or standing.state == "solid"
        tests = [] if is_tested else self.tests(standing)[:follow_ups]
        return self.task(purpose, question, [question, *tests])

    def unfinished(self) -> list[Task]:
        """Words that were left before their follow-ups."""
        left = (s for s in self.core if s.question.is_spoken and s.answered == self.today)
        untested = (s for s in left if all(s.seen.get(q.id) != self.today for q in s.tests))
        return [self.task("practise", s.question, self.tests(s)[:2]) for s in untested]

    def checks(self, today: bool = True) -> Iterator[Task]:
        """An item that was touched today can prove nothing more until tomorrow."""
        for s in self.core:
            if s.state != "shaky" or not s.answered:
                continue
            if today and (s.answered == self.today or self.today in s.miss_days):
                continue
            is_near = self.days_left is not None and self.days_left <= 3
            if (
                today
                and s.is_proven
                and (s.last_day == self.today or (s.recall_now > 0.92 and not is_near))
            ):
                continue
            keeps_failing = len(s.miss_days) > 1 and s.answered < max(s.miss_days) and s.missed
            if (s.question.id in s.missed or keeps_failing) and self._is_open(s.question):
                yield self.meeting(s, 2, "mend")
            else:
                count = max(s.proofs_needed, len(s.missed), 1)
                yield self.task("check", s.question, self.tests(s)[: min(count, 3)])

    def further(self) -> Iterator[Task]:
        """Once the core has had all that it can take today."""
        for s in self.core:
            if s.fumbled and s.answered != self.today and self._is_open(s.question):
                yield self.meeting(s, 1, "mend")
            elif s.answered and s.state == "shaky" and s.miss_days:
                yield self.task("practise", s.question, self.tests(s)[:2])
        if self.unmet:
            return
        in_core = {q.id for s in self.core for q in (s.question, *s.tests)}
        due = {question.id for question in self.cards.due()}
        tasks = []
        for question in self.cards.questions:
            card = self.cards.card(question)
            if question.id in in_core or not self._is_open(question) or self._saw_today(question):
                continue
            if question.id in due or not card.first_day:
                tests = [q for q in self.bank.tests_of(question) if not self._saw_today(q)]
                purpose: Purpose = "review" if card.first_day else "extra"
                tasks.append(self.task(purpose, question, [question, *tests[:2]]))
        yield from (task for task in tasks if not task.subject.is_coding)
        if not any(q.is_coding and self._saw_today(q) for q in self.cards.questions):  # one a day
            coding = (task for task in tasks if task.subject.is_coding)
            yield from sorted(coding, key=lambda task: -task.worth)[:1]

    def warm_ups(self) -> list[Task]:
        """Only what has been seen: the most asked to say aloud, then the nearest to solid."""
        met = [s for s in self.core if s.last_day and s.last_day < self.today]
        aloud = [s.question for s in met if s.answered and s.question.is_spoken]
        first = [self.task("warm up", q, [q]) for q in aloud[:1] if self._is_open(q)]
        met.sort(key=lambda s: (s.state == "solid", len(s.missed), s.proofs_needed))
        seen = ((s, [q for q in self.tests(s) if q.id in s.seen]) for s in met)
        first *= not any(s.last_day == self.today for s in self.core)
        return first + [self.task("warm up", s.question, tests[:2]) for s, tests in seen]

    def tests(self, s: Standing) -> list[Question]:
        """Missed first, then those that would add a proof, then the least lately seen."""
        tests = [q for q in s.tests if self._is_open(q) and s.seen.get(q.id) != self.today]
        return sorted(
            tests,
            key=lambda q: (q.id not in s.missed, q.id in s.proofs, s.seen.get(q.id, date.min)),
        )

    def task(self, purpose: Purpose, subject: Question, questions: list[Question]) -> Task:
        minutes = sum(map(self.diary.minutes_for, questions))
        worth = _GAIN.get(purpose, 0) * self._weight(subject) / (minutes or 1)
        return Task(purpose, subject, questions, minutes, worth)

    def _weight(self, question: Question) -> float:
        """How likely it is to come up. Explaining and writing are what an interview is made of."""
        if item := self.items.get(question.id):
            return item.asked + 4
        is_aimed = question.topic in self.bank.core.aims.get(self.cards.settings.aim or "", [])
        form = _FORM.get(question.kind, 1) * (1.5 if question.spec.most_asked else 1)
        return 0.2 * form * (3 if is_aimed else 1) / sqrt(question.spec.level)

    def _is_open(self, question: Question) -> bool:
        return question.id not in self.diary.skipped and not self.cards.card(question).suspended

    def _saw_today(self, question: Question) -> bool:
        return self.cards.card(question).was_shown_on(self.today)
