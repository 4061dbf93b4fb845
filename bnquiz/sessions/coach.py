"""What to do with the minutes that there are: the most readiness for each of them."""

import heapq
from datetime import date, timedelta
from functools import cached_property
from itertools import accumulate, chain, islice, zip_longest
from math import ceil

from msgspec import Struct

from bnquiz.bank.load import Bank
from bnquiz.history.card import day_of
from bnquiz.history.diary import Diary
from bnquiz.history.flashcards import WARM_UP_MINUTES, Flashcards
from bnquiz.history.readiness import Standing
from bnquiz.sessions import INTERVIEW_MINUTES
from bnquiz.sessions.offers import Offers, Task
from bnquiz.sessions.rounds import Score

_SLACK = 0.03  # of the minutes, by which a plan may run over
_CODE_MARGIN = 1.4  # code that takes longer than expected cannot be cut short
_MARGIN = 1.15  # on the time that meeting the core is expected to take
_MOST_ASKED = 10  # these are met in the first half of that time
_NEW_SHARE = 0.6  # of the minutes go on new core items, when no date sets the pace
_SHORTEST_MOCK, _DAYS_BETWEEN_MOCKS = 10, 3


class Plan(Struct, frozen=True):
    tasks: list[Task]
    mock_minutes: float = 0  # it comes last
    is_tight: bool = False  # there is no time for more than meeting the core

    @property
    def minutes(self) -> float:
        return sum(task.minutes for task in self.tasks) + self.mock_minutes


class Coach:
    """The learner as they are at one moment. It reads no file and no clock."""

    def __init__(
        self, bank: Bank, cards: Flashcards, core: list[Standing], diary: Diary, mocks: list[Score]
    ) -> None:
        self.bank, self.cards, self.core, self.diary, self.mocks = bank, cards, core, diary, mocks
        self._offers = offers = Offers(bank, cards, core, diary)
        self.today, self.days_left = offers.today, offers.days_left
        self.items, self.unmet = offers.items, offers.unmet

    @property
    def spent(self) -> float:
        """Minutes, today."""
        mocks = (mock.minutes for mock in self.mocks if day_of(mock.started) == self.today)
        return self.diary.spent + sum(mocks)

    @property
    def minutes_left(self) -> float:
        return max(self.cards.minutes - self.spent, 0)

    def out_of_reach(self) -> int:
        """Core items that the minutes will not have met before the interview."""
        if self.days_left is None:
            return 0
        left, met = self._minutes_over(self.days_left), 0
        for standing in self.unmet:
            met += (left := left - self._offers.meeting(standing, 1).minutes) >= 0
        return len(self.unmet) - met

    def plan(self, minutes: float) -> Plan:
        """In the order in which to do it."""
        if self.days_left == 0:
            return Plan(self._fill(self._offers.warm_ups(), min(minutes, WARM_UP_MINUTES), []))
        mock = self._mock_minutes(minutes)
        # A mock interview keeps its minutes, or the tasks before it would nibble them away.
        room = minutes - mock if mock else minutes * (1 + _SLACK)
        is_tight = self._is_tight(minutes)
        meetings = [self._offers.meeting(standing, 1 if is_tight else 2) for standing in self.unmet]
        unfinished = self._fill(self._offers.unfinished(), room, [])
        tasks = self._fill(self._quota(meetings), room, unfinished)
        for offers in (lambda: [*self._offers.checks(), *meetings], self._offers.further):
            if room - sum(task.minutes for task in tasks) >= self._shortest():
                tasks = self._fill(sorted(offers(), key=lambda t: -t.worth), room, tasks)
        return Plan(unfinished + self._ordered(tasks[len(unfinished) :], meetings), mock, is_tight)

    @cached_property
    def rest_of_today(self) -> Plan:
        return self.plan(self.minutes_left)

    def next_steps(self) -> list[Task]:
        """Three things for the core: as today's session has them, then what would add most."""
        planned = [task for task in self.rest_of_today.tasks if task.subject.id in self.items]
        if self.days_left == 0:  # there is no later
            return planned[:3]
        checks = sorted(self._offers.checks(today=False), key=lambda task: -task.worth)
        meetings = (self._offers.meeting(standing, 2) for standing in self.unmet)
        later = heapq.merge(checks, meetings, key=lambda task: -task.worth)
        subjects = [task.subject for task in planned]
        return list(islice(chain(planned, (t for t in later if t.subject not in subjects)), 3))

    def _fill(self, offers: list[Task], room: float, chosen: list[Task]) -> list[Task]:
        chosen = list(chosen)
        taken = {question.id for task in chosen for question in (task.subject, *task.questions)}
        room -= sum(task.minutes for task in chosen)
        for offer in offers:
            questions = [question for question in offer.questions if question.id not in taken]
            if offer.purpose == "meet":  # other tests take the place of those that are spoken for
                spare = self._offers.tests(self._offers.standings[offer.subject.id])
                questions += [q for q in spare if q.id not in taken and q not in questions]
                questions = questions[: len(offer.questions)]
            elif offer.purpose == "check":  # part of one beats anything from outside the core
                taking = accumulate(map(self.diary.minutes_for, questions))
                questions = [q for q, end in zip(questions, taking, strict=True) if end <= room]
            task = self._offers.task(offer.purpose, offer.subject, questions)
            needs = task.minutes * (_CODE_MARGIN if questions[:1] and questions[0].is_coding else 1)
            is_free = questions and offer.subject.id not in taken
            if is_free and needs <= room and not self._waits_for(task, chosen):
                chosen.append(task)
                taken |= {question.id for question in (task.subject, *questions)}
                room -= task.minutes
        return chosen

    def _waits_for(self, task: Task, chosen: list[Task]) -> bool:
        waiting = {s.question.id for s in self.unmet} - {other.subject.id for other in chosen}
        return task.purpose == "meet" and bool(waiting & {*self.items[task.subject.id].rests_on})

    def _ordered(self, tasks: list[Task], meetings: list[Task]) -> list[Task]:
        """Checks take turns with new things. What cannot wait, or takes long, goes early.

        What only fills the time goes last, so that a quick learner never gets to it.
        """
        places = {meeting.subject.id: place for place, meeting in enumerate(meetings)}
        new = sorted((t for t in tasks if t.purpose == "meet"), key=lambda t: places[t.subject.id])
        old = [task for task in tasks if task.purpose in ("check", "mend")]
        rest = [task for task in tasks if task not in new and task not in old]
        old.sort(key=lambda task: not (task.questions[0].is_coding and task.purpose == "mend"))
        last_chance = {id for ids, days in self._deadlines() if days == 1 for id in ids}
        urgent = [task for task in new if task.subject.id in last_chance]
        new = new[len(urgent) :]
        # The plan is made anew after each task, so the turn follows from what was done last.
        turns = zip_longest(old, new) if self.diary.was_new else zip_longest(new, old)
        return urgent + [task for turn in turns for task in turn if task] + rest

    def _is_tight(self, minutes: float) -> bool:
        """Whether two follow-ups to each would leave part of the core unmet when it is due."""
        return any(
            _MARGIN
            * sum(self._offers.meeting(s, 2).minutes for s in self.unmet if s.question.id in ids)
            > self._minutes_over(days, minutes)
            for ids, days in self._deadlines()
        )

    def _quota(self, meetings: list[Task]) -> list[Task]:
        """Today's part of what is still to meet. Missed days spread over those that are left."""
        met = [s for s in self.core if self.cards.card(s.question).first_day == self.today]
        done = sum(self._offers.meeting(s, 0).minutes + self._shortest() * 1.5 for s in met)
        due = _NEW_SHARE * self.cards.minutes
        for ids, days in self._deadlines():
            left = sum(task.minutes for task in meetings if task.subject.id in ids)
            due = max(due, _MARGIN * (done + left) / days if left else 0)
        return [task for task in meetings if (done := done + task.minutes) - task.minutes < due]

    def _deadlines(self) -> list[tuple[list[str], int]]:
        """Core items, and the days in which to meet them. The last days are kept for proof."""
        if self.days_left is None:
            return []
        days, ids = max(self.days_left - ceil(self.days_left / 5), 1), list(self.items)
        first_days = (self.cards.card(s.question).first_day for s in self.core)
        began = min(filter(None, first_days), default=self.today)
        sooner = ceil((days - (self.today - began).days) / 2)
        return [(ids, days), (ids[:_MOST_ASKED], max(sooner, 1))]

    def _minutes_over(self, days: int, today: float | None = None) -> float:
        now = self.minutes_left if today is None else today
        return now + self.cards.minutes * (days - 1) if days else 0

    def _mock_minutes(self, minutes: float) -> float:
        """When the core has been met, every few days and on the eve."""
        last = max((day_of(mock.started) for mock in self.mocks), default=date.min)
        gap = timedelta(1 if self.days_left == 1 else _DAYS_BETWEEN_MOCKS)
        length = min(INTERVIEW_MINUTES, max(self.cards.minutes * 0.4, _SHORTEST_MOCK))
        met_earlier = all(self.cards.card(s.question).first_day != self.today for s in self.core)
        is_ready = self.core and not self.unmet and (met_earlier or self.days_left == 1)
        is_due = is_ready and self.today - last >= gap and minutes >= 0.8 * _SHORTEST_MOCK
        return int(min(length, minutes)) if is_due else 0

    def _shortest(self) -> float:
        tests = (test for standing in self.core[:1] for test in standing.tests)
        return min(map(self.diary.minutes_for, tests), default=1)
