"""How today's minutes have gone, and how long this learner takes over things."""

from datetime import date

import msgspec
from msgspec import Struct

from bnquiz.bank.question import Question
from bnquiz.files import home, read_text, write_private
from bnquiz.language import Problem

_CODING_MINUTES = {1: 5, 2: 8, 3: 12}  # by level
_PRIOR_ANSWERS = 2  # the usual pace weighs as much as this many of the learner's own
_FADING = 0.95  # of what was learned of the pace, at each question


class Diary(Struct):
    day: date = date.min
    spent: float = 0  # minutes
    before: dict[str, str] = {}  # each core item's state when the day began
    was_new: bool = False  # whether the last task met a core item
    skipped: set[str] = set()
    owed: str | None = None  # the question whose model answer was still to come
    taken: dict[str, tuple[float, float]] = {}  # by answer box: minutes really, and usually

    def minutes_for(self, question: Question) -> float:
        """To answer it and read what follows."""
        really, usually = self.taken.get(question.spec.box or "", (0, 0))
        prior = _PRIOR_ANSWERS * _usual(question)
        return _usual(question) * (really + prior) / (usually + prior)

    def note(self, question: Question, minutes: float, is_answer: bool) -> None:
        """What is read after an answer adds to its time. A walk away from the screen does not."""
        minutes, box = min(minutes, 3 * self.minutes_for(question)), question.spec.box or ""
        really, usually = self.taken.get(box, (0, 0))
        if is_answer:
            really, usually = really * _FADING, usually * _FADING + _usual(question)
        self.spent += minutes
        if question.id not in self.skipped:
            self.taken[box] = really + minutes, usually

    def save(self) -> None:
        write_private(home() / "today.json", msgspec.json.encode(self).decode())


def load_diary(today: date) -> Diary:
    """A damaged one is begun again: all that it holds is estimates."""
    try:
        diary = msgspec.json.decode(read_text(home() / "today.json"), type=Diary)
    except (Problem, msgspec.DecodeError):
        diary = Diary()
    return diary if diary.day == today else Diary(today, taken=diary.taken)


def _usual(question: Question) -> float:
    if question.is_coding:
        return _CODING_MINUTES[question.spec.level]
    return 2 if question.is_spoken else 1
