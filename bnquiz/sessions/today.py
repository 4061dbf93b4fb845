"""Today's session: the coach's next task, again and again, until the minutes are used."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from math import ceil
from random import Random
from typing import Any

from bnquiz import settings
from bnquiz.bank.lesson import lesson, passage_for
from bnquiz.bank.load import Bank
from bnquiz.bank.question import Question
from bnquiz.bank.variant import Variant, draw
from bnquiz.history.diary import Diary, load_diary
from bnquiz.history.flashcards import WARM_UP_MINUTES, Flashcards
from bnquiz.history.log import History
from bnquiz.history.readiness import Standing, core_standings
from bnquiz.language import Problem, tr
from bnquiz.sessions.coach import Coach
from bnquiz.sessions.follow_ups import other_chair
from bnquiz.sessions.offers import Task
from bnquiz.sessions.picking import resumed, unlike_last_time, variants
from bnquiz.sessions.quiz import Quiz, Step
from bnquiz.sessions.rounds import latest_scores

_WITHOUT_A_DATE = timedelta(3)  # readiness then means: for an interview this soon
_OTHER_CHAIR = 0.5  # how often a pool that has one is asked as a candidate's answer


def load_cards(bank: Bank, history: History) -> Flashcards:
    return Flashcards(bank, history, settings.load())


def load_coach(bank: Bank, history: History, diary: Diary | None = None) -> Coach:
    cards = load_cards(bank, history)
    core = core_standings(
        bank, history, cards.today, cards.interview or cards.today + _WITHOUT_A_DATE
    )
    return Coach(bank, cards, core, diary or load_diary(cards.today), latest_scores())


class Today(Quiz):
    def __init__(
        self, bank: Bank, history: History, minutes: float | None, seed: int | None
    ) -> None:
        """With no `minutes`, it takes what is left of the day's."""
        super().__init__([], bank, history, seed)
        self.coach = load_coach(bank, history)
        self._diary, self._rng = self.coach.diary, Random(seed)
        self._diary.before = self._diary.before or {s.question.id: s.state for s in self.coach.core}
        if minutes and self.coach.days_left == 0:
            minutes = min(minutes, WARM_UP_MINUTES)
        self._ends_at = self._diary.spent + (minutes or self.coach.minutes_left)
        self._step_began = history.now()
        self.mock_minutes, self._is_tight = 0.0, False
        self.task: Task | None = None
        self._next_task()
        if owed := bank.find(self._diary.owed or ""):
            is_following_up = self.task is not None and self.task.subject == owed
            model_answer = Step(variant := draw(owed), recap=Step(variant))
            self.queue.insert(len(self.queue) if is_following_up else 0, model_answer)

    @property
    def minutes_left(self) -> float:
        return max(self._ends_at - self._diary.spent, 0)

    def progress(self) -> str:
        left = ceil(self.minutes_left)
        return tr(f"today, {left} min left", f"今天还剩 {left} 分钟")

    def follow_up_rank(self) -> Callable[[Question], Any]:
        """The planned ones, where they fit what was said. None that was already seen today."""
        planned, cards = self.task.questions if self.task else [], self.coach.cards
        usual = super().follow_up_rank()

        def rank(question: Question) -> Any:
            if usual(question) is None or cards.card(question).was_shown_on(cards.today):
                return None
            return question not in planned, usual(question)

        return rank

    def advance(self) -> None:
        step = self.queue[0]
        if step.is_question and not step.verdicts:
            self._diary.skipped.add(step.variant.question.id)
        self._note_time()
        super().advance()
        if self.minutes_left - self.mock_minutes <= 0:  # only the model answer is still owed
            self.queue = [later for later in self.queue if later.recap]
        elif step.is_missed and step.variant.question.is_quick and not self._is_tight:
            self._offer_passage(step)
        if not self.queue:
            self._next_task()
        self._save()

    def leave(self) -> None:
        super().leave()
        if self.queue:
            self._note_time()
            self._save()

    def changes(self) -> list[Standing]:
        """The core items whose state is not what it was this morning."""
        self.coach = load_coach(self.bank, self.history, self._diary)
        return [s for s in self.coach.core if s.state != self._diary.before.get(s.question.id)]

    def _save(self) -> None:
        self._diary.owed = next((s.variant.question.id for s in self.queue[1:] if s.recap), None)
        self._diary.save()

    def _note_time(self) -> None:
        step, now = self.queue[0], self.history.now()
        minutes = max((now - self._step_began) / timedelta(minutes=1), 0)
        question, is_answer = step.variant.question, step.is_question and bool(step.verdicts)
        if step.is_question and not is_answer:
            self._diary.spent += min(minutes, self._diary.minutes_for(question))
        else:
            self._diary.note(question, minutes, is_answer)
        self._step_began = now

    def _offer_passage(self, step: Step) -> None:
        """Once in a sitting, after the task's other questions, which it would give away."""
        question = step.variant.question
        read = {(s.variant.question.topic, s.passage) for s in (*self.done, *self.queue)}
        with suppress(Problem):  # a learner's own topic may have no lesson
            place = passage_for(lesson(self.bank, question.topic), question.id)
            is_new = place is not None and (question.topic, place) not in read
            if is_new and not any(later.passage is not None for later in self.queue):
                self.queue.append(Step(step.variant, passage=place))

    def _next_task(self) -> None:
        if self.task:
            self._diary.was_new = self.task.purpose == "meet"
            self.coach = load_coach(self.bank, self.history, self._diary)
        plan = self.coach.plan(self.minutes_left)
        self.mock_minutes, self.task = plan.mock_minutes, next(iter(plan.tasks), None)
        self._is_tight = plan.is_tight
        if self.task is None:
            return
        first, *rest = questions = self.task.questions
        if first.is_spoken:
            self.queue = [Step(draw(first), follow_ups=len(rest))]
        else:
            self.queue = [Step(self._variant(self.task, question)) for question in questions]

    def _variant(self, task: Task, question: Question) -> Variant:
        is_pool = question.id == getattr(task.subject.spec, "candidate", None)
        if is_pool and task.purpose != "warm up" and self._rng.random() < _OTHER_CHAIR:
            return other_chair(self.bank, task.subject, self.seed) or draw(question)
        if self.seed is None and (again := unlike_last_time(question, self.history)):
            return again
        variant = variants([question], self.seed)[0]
        return resumed(variant) if self.seed is None else variant
