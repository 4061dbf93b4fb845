"""The mock interview: against the clock, with no hint or verdict until the end."""

from rich.console import Group, RenderableType
from rich.text import Text

from bnquiz.bank.variant import Variant
from bnquiz.grading.verdict import Verdict
from bnquiz.language import Problem, tr
from bnquiz.render.agenda import clock
from bnquiz.render.answers import lead_in, outcome_label, verdict_view
from bnquiz.render.layout import spaced
from bnquiz.render.prose import Prose
from bnquiz.sessions.rounds import RoundFile
from bnquiz.tui.ask.boxes import AnswerBox
from bnquiz.tui.ask.panel import Asking, box_for
from bnquiz.tui.ask.report_page import Report
from bnquiz.tui.ask.self_marking import Marking
from bnquiz.tui.base.keys import Key


class Interview(Asking):
    def __init__(self, file: RoundFile) -> None:
        self._file, self._round = file, file.round
        super().__init__(self._round.turns[-1].variant)
        self._round.start_clock()
        self._leaving = False  # after one escape
        self._handed_in = self._is_unsaved = False
        self._trial: Verdict | None = None  # of the code's last run
        self._refused: str | None = None  # code that was handed in, and could not be judged

    def heading(self) -> str:
        n, left = len(self._round.turns), clock(self._round.time_left().total_seconds())
        return tr(f"{left} left · Interview, question {n}", f"剩余 {left} · 模拟面试第 {n} 题")

    def keys(self) -> list[Key]:
        if self._round.is_over:
            return [Key("ctrl+n escape", tr("Go on", "继续"), self._mark_next)]
        keys = super().keys()
        if self.panel.stage == "asking" and self.panel.is_coding:
            keys[0] = keys[0]._replace(label=tr("Test", "试评测"))
            keys.insert(1, Key("ctrl+n", tr("Hand in", "交卷"), self._hand_in))
        elif self.panel.stage == "asking":
            keys.append(Key("ctrl+n", tr("Pass", "不会"), self._next))
        label = tr("Again to end the round", "再按一次结束") if self._leaving else tr("End", "结束")
        return [*keys, Key("escape", label, self.leave)]

    def box_for(self, variant: Variant) -> AnswerBox:
        return box_for(variant, typed=self._round.turns[-1].typed)

    def top(self) -> RenderableType:
        turn = self._round.turns[-1]
        return spaced(
            [lead_in(turn.point, turn.about) if turn.point else None, Prose(self.variant.prompt)]
        )

    def below_answer(self) -> RenderableType | None:
        if self._round.is_over and not self._round.time_left():
            return Text(
                tr("Time is up. Press ctrl+n to go on.", "时间到。按 ctrl+n 继续。"), "bold yellow"
            )
        if trial := self._trial:
            note = Text(
                tr("A trial run. Nothing is handed in yet.", "这只是试运行，还没有交卷。"), "dim"
            )
            passed = outcome_label(trial) if trial.outcome == "correct" else None
            return Group(note, passed or verdict_view(trial, self.app.bank))
        return None

    def submit(self) -> None:
        if self.panel.is_coding:
            self.panel.submit(self._tried)
        else:
            super().submit()

    def on_mount(self) -> None:
        self.set_interval(1, self._tick)
        if self._round.is_over or self._round.turns[-1].to_mark:
            self._save()
            self.call_next(self._mark_next)

    def on_text_area_changed(self) -> None:
        self._save()

    def on_input_changed(self) -> None:
        self._save()

    def on_picker_changed(self) -> None:
        self._save()

    def graded(self, verdict: Verdict) -> None:
        with self.app.reporting():
            self.app.history.record(verdict, "interview")
        self._round.turns[-1].verdict = verdict
        self._next()

    def explained(self, words: str) -> None:
        self._round.turns[-1].to_mark = True
        self._save()
        if self._round.time_left():
            self._mark_next()
        else:
            self._end()

    def leave(self) -> None:
        if self.panel.holds_on():
            return
        if self._leaving:
            self._end()
        else:
            self._leaving = True
            self.redraw_bars()

    def _tick(self) -> None:
        self.redraw_bars()
        if self._round.is_over:
            return
        self._save()
        if self.is_active and self.panel.stage == "asking" and not self._round.time_left():
            # What is in the box when time runs out is handed in, once.
            if self._handed_in or not self._round.turns[-1].typed.strip():
                self._end()
            else:
                self._handed_in = True
                self._hand_in()

    def _tried(self, verdict: Verdict) -> None:
        self._trial = verdict
        self.panel.set_stage("asking")
        self.call_after_refresh(self.panel.show_below)

    def _hand_in(self) -> None:
        """Code that cannot be judged is turned back once."""
        self._save()
        typed = self._round.turns[-1].typed
        if self.panel.is_coding and typed in ("", self._refused):
            self._next()
        else:
            self._refused = typed
            super().submit()

    def _save(self) -> None:
        turn, text = self._round.turns[-1], self.panel.typed
        if self.panel.variant is turn.variant and self.panel.stage != "opening":
            is_starter = self.panel.is_coding and text == turn.variant.starter
            turn.typed = "" if is_starter else text
        try:
            self._file.save()
        except Problem as problem:
            if not self._is_unsaved:  # once, not at every key
                self.app.report(str(problem))
            self._is_unsaved = True

    def _next(self) -> None:
        self._leaving, self._trial = False, None
        self._save()
        if not self._round.is_over and (turn := self._round.advance()):
            self.ask(turn.variant)
            self._save()
        else:
            self._end()

    def _end(self) -> None:
        if not self._round.is_over:
            self._save()
            self._round.is_over = True
            self._save()
            self.panel.set_stage("answered")
            # When the clock ends it, the learner may still be typing. On the next page those keys
            # would tick points, or close the report.
            if self._round.time_left():
                self._mark_next()

    def _mark_next(self) -> None:
        if not (turn := self._round.turns[-1]).to_mark:
            with self.app.reporting():
                self._file.close()
            self.replace_with(Report(self._round))
            return

        def marked(verdict: Verdict | None) -> None:
            turn.verdict, turn.to_mark = verdict, False
            if verdict:
                with self.app.reporting():
                    self.app.history.record(verdict, "interview")
            if self._round.is_over:
                self._mark_next()
            else:
                self._next()

        self.app.push_screen(Marking(turn.variant, turn.typed, marked))
