"""Whether each core item would be answered on the day, going by what torch has graded."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from msgspec import Struct

from bnquiz.bank.load import Bank
from bnquiz.bank.question import Question
from bnquiz.history.card import Card, Entry, day_of, earned
from bnquiz.history.log import History
from bnquiz.history.schedule import recall, reviewed

State = Literal["solid", "shaky", "unseen"]

PROOFS = 2  # different live questions, and one more after a miss; or else the coding task
LIKELY = 0.9  # the chance of recall on the date, as the schedule aims for
_DAYS_REPLAYED = 6  # earlier ones hardly move the estimate


class Standing(Struct):
    question: Question
    tests: list[Question]
    state: State = "unseen"
    answered: date | None = None  # when the question itself was last answered
    fumbled: bool = False  # at that time
    last_day: date | None = None  # of any attempt, on it or its tests
    seen: dict[str, date] = {}  # when each answer was last on screen
    missed: set[str] = set()  # live questions whose last answer was wrong
    miss_days: set[date] = set()
    proofs: set[str] = set()  # those right since, unaided, on a later day than they were seen
    recall_now: float = 0
    recall_then: float = 0

    @property
    def proofs_needed(self) -> int:
        wanted = min(PROOFS + bool(self.miss_days), max(len(self.tests), PROOFS))
        return 0 if self.question.id in self.proofs else max(wanted - len(self.proofs), 0)

    @property
    def is_proven(self) -> bool:
        is_written = not self.question.is_coding or self.answered is not None
        return is_written and not self.missed and not self.proofs_needed


def standing(
    question: Question, tests: list[Question], entries: Sequence[Entry], today: date, then: date
) -> Standing:
    """`entries` are those of the question and its tests, oldest first. `then` is the interview."""
    found, went_well = Standing(question, tests), dict[date, bool]()
    undone = {entry.target for entry in entries if entry.event == "undo"}
    for entry in entries:
        day = day_of(entry.at)
        counts = entry.rating and entry.mode != "cram" and entry.id not in undone
        if counts and entry.event == "attempt":
            _note_attempt(found, entry, day, went_well)
        if entry.event in ("attempt", "retry", "reveal"):
            found.seen[entry.question] = day
    memory = Card(question.id)
    for day in sorted(went_well)[-_DAYS_REPLAYED:]:
        memory = reviewed(memory, earned(went_well[day]), day)
    found.recall_now, found.recall_then = recall(memory, today), recall(memory, then)
    if found.last_day:
        found.state = "solid" if found.is_proven and found.recall_then >= LIKELY else "shaky"
    return found


def _note_attempt(found: Standing, entry: Entry, day: date, went_well: dict[date, bool]) -> None:
    id, is_right, own = entry.question, entry.outcome == "correct", found.question.id
    if id == own and not (entry.self_marked and found.question.is_coding):
        found.answered, found.fumbled = day, not is_right
    if not is_right:  # the learner's own word can count against them, though never for them
        found.miss_days.add(day)
        found.proofs.clear()
        went_well[day] = False
        if not entry.self_marked:
            found.missed.add(id)
    elif not entry.self_marked:
        found.missed.discard(id)
        # A question never seen before is as good, unless the model answer was read that day.
        earlier = found.seen.get(id) or found.seen.get(own) or min(found.seen.values(), default=day)
        is_unaided = earlier < day and not entry.hinted
        if is_unaided and day not in found.miss_days:
            found.proofs.add(id)
        if is_unaided or not went_well:
            went_well.setdefault(day, True)
    found.last_day = day


def core_standings(bank: Bank, history: History, today: date, then: date) -> list[Standing]:
    asked = [bank.get(item.id) for item in bank.core.items]
    groups = [(question, bank.tests_of(question)) for question in asked]
    by_question: dict[str, list[Entry]] = {q.id: [] for own, tests in groups for q in (own, *tests)}
    for entry in history.latest(by_question):
        by_question[entry.question].append(entry)
    standings = []
    for question, tests in groups:
        entries = [entry for q in (question, *tests) for entry in by_question[q.id]]
        entries.sort(key=lambda entry: entry.id or 0)
        standings.append(standing(question, tests, entries, today, then))
    return standings
