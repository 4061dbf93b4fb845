"""A quiz, or today's session: a question, its verdict, the next question."""

from rich.console import RenderableType
from rich.text import Text

from bnquiz.bank.claims import claims
from bnquiz.bank.lesson import lesson, section_up_to
from bnquiz.bank.variant import Variant
from bnquiz.grading.kinds import kind_of
from bnquiz.grading.verdict import Verdict
from bnquiz.history import drafts
from bnquiz.language import tr
from bnquiz.render.answers import challenged, key_view, lead_in, typed_view, verdict_view
from bnquiz.render.layout import labelled, spaced
from bnquiz.render.prose import Prose
from bnquiz.sessions.quiz import Quiz, Step
from bnquiz.sessions.today import Today
from bnquiz.tui.ask.boxes import AnswerBox
from bnquiz.tui.ask.endings import DayEnd, Summary
from bnquiz.tui.ask.panel import Asking, box_for
from bnquiz.tui.ask.script_page import lesson_key, proof_keys, script_key
from bnquiz.tui.ask.self_marking import Marking, copy_key
from bnquiz.tui.base.keys import Key
from bnquiz.tui.base.page import Page


def today_page(today: Today) -> Page:
    return QuizPage(today) if today.queue else DayEnd(today)


class QuizPage(Asking):
    def __init__(self, quiz: Quiz) -> None:
        self.quiz, self.step = quiz, quiz.queue[0]
        self._solution_shown = self._has_ended = False
        super().__init__(self.step.variant)

    def heading(self) -> str:
        topic = self.app.bank.topics[self.variant.question.topic].title
        follow_up = tr(" · follow-up", " · 追问") * bool(self.step.follow_up)
        return f"{topic} · {self.quiz.progress()}{follow_up}"

    def keys(self) -> list[Key]:
        if self.panel.stage == "answered" or not self.step.is_question:
            return [
                Key("enter", tr("Next", "下一题"), self._next),
                *self._further(),
                *super().keys(),
            ]
        keys = super().keys()
        if self.panel.stage == "asking":
            if self.step.hints < len(self.variant.question.hints):
                keys.append(Key("ctrl+t", tr("Hint", "提示"), self._hint))
            keys.append(Key("ctrl+n", tr("Skip", "跳过"), self._next))
        return keys

    def box_for(self, variant: Variant) -> AnswerBox | None:
        draft = None
        if not self.step.is_question:
            return None
        if not variant.question.is_quick:
            with self.app.reporting():
                draft = drafts.of_answer(variant.question, self.app.history, variant.seed)
        return box_for(variant, draft)

    def top(self) -> RenderableType | None:
        if self.step.passage is not None:
            passages = lesson(self.app.bank, self.variant.question.topic)
            title = Text(
                tr("From the lesson, on what you missed", "针对刚才的错题，看一段讲解"), "bold cyan"
            )
            return spaced([title, Prose(section_up_to(passages, self.step.passage))])
        follow_up = self.step.follow_up
        lead = lead_in(follow_up.point, follow_up.about) if follow_up else None
        return spaced([lead, Prose(self.variant.prompt)])

    def above_answer(self) -> RenderableType | None:
        verdict = (self.step.recap or self.step).verdict
        if verdict and (self.step.recap or self.panel.stage == "answered"):
            return typed_view(verdict)
        hints = self.variant.question.hints[: self.step.hints]
        label = Text(tr("Hint", "提示"), "yellow")
        rows = [labelled(label, Prose(self.variant.fill(hint))) for hint in hints]
        return spaced(rows) if rows else None

    def below_answer(self) -> RenderableType | None:
        verdict = (self.step.recap or self.step).verdict
        if self._solution_shown or (self.step.recap and not verdict):
            return key_view(kind_of(self.variant).key(verdict.result if verdict else None))
        tested = self.step.recap.challenges if self.step.recap else []
        found = [challenged(f.point, f.about, s.verdict) for s in tested if (f := s.follow_up)]
        return verdict_view(verdict, self.app.bank, found) if verdict else None

    def explained(self, words: str) -> None:
        self.app.push_screen(Marking(self.variant, words, self._marked))

    def graded(self, verdict: Verdict) -> None:
        with self.app.reporting():
            self.quiz.answer(verdict)
            if self.panel.box:
                self.panel.box.recorded(verdict)
        self._solution_shown = False
        if verdict.self_marked:
            self._next()
        else:
            self.panel.set_stage("answered")

    def leave(self) -> None:
        if not self.panel.is_coding and self.panel.holds_on():  # code has its draft
            return
        self._stop()
        if any(step.verdicts for step in self.quiz.done):
            self._sum_up()
        else:
            super().leave()

    def on_unmount(self) -> None:
        self._stop()

    def _stop(self) -> None:
        with self.app.reporting():
            if not self._has_ended:
                self._has_ended = True
                self.quiz.leave()

    def _further(self) -> list[Key]:
        """Ways to go deeper after a verdict."""
        keys, verdict, question = [], (self.step.recap or self.step).verdict, self.variant.question
        if self.panel.is_coding:
            keys.append(Key("e", tr("Edit", "继续修改"), lambda: self.panel.set_stage("asking")))
            label = (
                tr("Verdict", "评测结果") if self._solution_shown else tr("Solution", "参考解答")
            )
            keys.append(Key("s", label, self._switch_solution))
        elif verdict and verdict.result:
            keys.append(script_key(self, self.variant, verdict.result))
            keys.append(Key("t", tr("Try it", "动手试"), lambda: self.app.try_it(self.variant)))
        elif self.step.recap:
            keys += proof_keys(self, lambda: claims(str(question.spec.explanation)))
            keys.append(copy_key(self.app, self.variant, verdict.given if verdict else ""))
        return [*keys, lesson_key(self, question)]

    def _marked(self, verdict: Verdict | None) -> None:
        if verdict:
            self.graded(verdict)
        else:
            self._reveal()
            self.quiz.queue.insert(1, Step(self.variant, recap=self.step))
            self._next()

    def _reveal(self) -> None:
        with self.app.reporting():
            self.app.history.revealed(self.variant.question.id)

    def _hint(self) -> None:
        self.step.hints += 1
        self.redraw()
        self.call_after_refresh(self.panel.above.scroll_visible)

    def _switch_solution(self) -> None:
        self._solution_shown = not self._solution_shown
        self._reveal()
        self.redraw()
        self.call_after_refresh(self.panel.show_below)

    def _next(self) -> None:
        with self.app.reporting():
            self.quiz.advance()
        if self.quiz.queue:
            self.step, self._solution_shown = self.quiz.queue[0], False
            self.ask(self.step.variant)
        else:
            self._sum_up()

    def _sum_up(self) -> None:
        quiz = self.quiz
        self.replace_with(DayEnd(quiz) if isinstance(quiz, Today) else Summary(quiz, QuizPage))
