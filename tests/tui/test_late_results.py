"""A result may arrive at any moment, whatever the learner has done meanwhile."""

import asyncio
from concurrent.futures import Future
from types import SimpleNamespace

import pytest
from textual import events

from bnquiz.bank.variant import draw
from bnquiz.language import language
from bnquiz.sessions.interview import Round, Turn
from bnquiz.sessions.quiz import Quiz
from bnquiz.sessions.rounds import RoundFile
from bnquiz.tui.ask.interview_page import Interview
from bnquiz.tui.ask.quiz_page import QuizPage
from bnquiz.tui.base.page import Page

TASK, NUMBER, WORDS = "write-batchnorm-forward", "running-mean-one-step", "why-scale-and-shift"


class HeldLab:
    """The real lab, whose results wait for `let_go`."""

    def __init__(self, lab):
        self._lab, self._held, self._known = lab, [], {}
        self.start, self.placement = lab.start, lab.placement

    def submit(self, job):
        if job.source not in self._known:
            self._known[job.source] = self._lab.run(job)
        self._held.append((future := Future(), self._known[job.source]))
        return SimpleNamespace(future=future, cancel=lambda: None)

    def let_go(self):
        while self._held:
            future, result = self._held.pop()
            future.set_result(result)


@pytest.fixture
def held(lab):
    return HeldLab(lab)


async def open_page(ui, page):
    await ui.app.push_screen(page)
    await ui.until(lambda: page.panel.stage == "asking" and ui.app.focused)


async def interview_on(ui, *ids):
    turns = [Turn(draw(ui.app.bank.get(id), 1)) for id in ids]
    round = Round(ui.app.bank, ui.app.history, 20, 1, turns=turns)
    await open_page(ui, Interview(RoundFile(round)))
    return round


async def test_a_page_that_is_closing_takes_no_verdict(drive, bank, held):
    async with drive(Page, lab=held) as ui:
        for turns_of_the_loop in range(30):
            await open_page(ui, QuizPage(Quiz([draw(bank.get(TASK), 1)], bank, ui.app.history)))
            ui.app.focused.rewrite("class Other: pass")
            await ui.press("ctrl+r")
            await ui.app.on_event(events.Key("escape", None))
            for _ in range(turns_of_the_loop):
                await asyncio.sleep(0)
            held.let_go()
            await ui.until(lambda: type(ui.app.screen) is Page)
            await ui.pilot.pause(0)
            assert ui.app.return_code is None


async def test_an_interview_does_not_end_on_an_answer_that_is_being_checked(drive, bank, held):
    async with drive(Page, lab=held) as ui:
        round = await interview_on(ui, TASK)
        ui.app.focused.rewrite(bank.get(TASK).solution())
        await ui.press("ctrl+n", "escape", "escape")
        assert not round.is_over
        held.let_go()
        await ui.until(lambda: round.turns[0].verdict)
        assert round.turns[0].verdict.outcome == "correct"


async def test_help_starts_what_it_shows_after_the_page_has_moved_on(drive, held):
    async with drive(Page, lab=held) as ui:
        round = await interview_on(ui, WORDS, NUMBER)
        page = ui.app.screen
        await ui.press("1", "enter", "f1")
        await ui.see("b 中文")
        held.let_go()
        await ui.until(lambda: len(round.turns) == 3 and page.panel.stage == "asking")
        await ui.press("b")
        await ui.until(lambda: language() == "zh" or len(round.turns) > 3)
        assert (language(), len(round.turns)) == ("zh", 3)
