from contextlib import closing
from itertools import chain
from random import Random
from re import findall

import pytest
from conftest import right_answer
from learner import Clock

from bnquiz.bank.variant import draw
from bnquiz.export.transcript import transcript
from bnquiz.grading.kinds import kind_of
from bnquiz.grading.open import mark
from bnquiz.history.drafts import Draft
from bnquiz.history.log import History
from bnquiz.language import tr
from bnquiz.render.mock import overview
from bnquiz.sessions.debrief import Debrief
from bnquiz.sessions.interview import Round, Turn
from bnquiz.sessions.rounds import RoundFile
from bnquiz.text import fenced
from bnquiz.tui.ask.briefing import Briefing
from bnquiz.tui.ask.interview_page import Interview
from tests.simulation import Learner, sit_mock


@pytest.fixture
def history():
    with closing(History(Clock())) as history:
        yield history


@pytest.fixture
def sitting(drive, bank, history):
    return lambda: drive(lambda: Briefing(Round(bank, history, 20, seed=1)), history=history)


def debrief_of(bank, history, kind, seed):
    return sit_mock(Learner(bank, kind, seed, history.now), history, 20)


@pytest.mark.parametrize("seed", range(5))
def test_half_of_a_round_is_explaining_the_core_and_its_follow_ups(bank, history, seed):
    debrief = debrief_of(bank, history, "strong", seed)
    talking = debrief.minutes_on("explaining") + debrief.minutes_on("follow-ups")
    assert talking >= 10 and 0 < debrief.minutes_on("coding") <= 10
    for opener, follow_ups in debrief.round.themes():
        assert opener.variant.question.id in {item.id for item in bank.core.items}
        tests = bank.tests_of(opener.variant.question)
        assert all(turn.variant.question in tests for turn in follow_ups)
    asked = [turn.variant.question.id for turn in debrief.round.turns]
    assert len(set(asked)) == len(asked)


def test_the_aim_adds_its_topics(bank, history):
    def openers(aim):
        return {
            Round(bank, history, 20, seed, aim).turns[0].variant.question.id for seed in range(150)
        }

    assert "sync-bn-explained" in openers("systems") - openers(None)


@pytest.mark.parametrize("seed", range(5))
def test_a_bluffer_is_told_so_and_a_strong_candidate_is_not(bank, history, seed, lang):
    bluffed, strong = (debrief_of(bank, history, kind, seed) for kind in ("bluffer", "strong"))
    assert (bluffed.overall, strong.overall != "bluffed") == ("bluffed", True)
    report = overview(bluffed, bank)
    assert (
        tr("bluffing", "不懂装懂") in report and tr("failed its follow-up", "追问没答对") in report
    )


def played(bank, history, lab, seed, reply):
    """A round in which every point is ticked, and torch grades the replies to the follow-ups."""
    round = Round(bank, history, 9, seed)
    for turn in chain(round.turns[:1], iter(round.advance, None)):
        kind, points = kind_of(turn.variant), range(len(turn.variant.question.points))
        if turn.part == "explaining":
            turn.verdict = mark(turn.variant, "", points)
        else:
            turn.verdict = kind.grade(reply(turn), lab.run(kind.job()))
    return Debrief(round, [])


def test_one_who_ticks_every_point_and_guesses_is_a_bluffer_to_torch_too(bank, history, lab):
    rng = Random(0)

    def guess(turn):
        return rng.choice([*turn.variant.options][:-1] or ["1", "2"])

    assert [played(bank, history, lab, seed, guess).overall for seed in range(4)] == ["bluffed"] * 4


def test_a_slip_on_another_statement_does_not_fail_a_claim(bank, history, lab):
    def slip(turn):
        key = right_answer(lab, turn.variant)
        if not getattr(turn.variant.question.spec, "several", False) or not turn.point.statement:
            return key
        options = turn.variant.options.items()
        other = next(k for k, o in options if o.holds != turn.point.statement and [k] != [*key])
        return ", ".join({*findall("[A-Z]", key.upper())} ^ {other})

    debriefs = [played(bank, history, lab, seed, slip) for seed in range(3)]
    assert any(turn.about == "claim" for debrief in debriefs for turn in debrief.missed())
    assert all(debrief.claims_held == len(debrief.claims) for debrief in debriefs)


def test_a_flawless_round_that_ends_before_the_code_is_not_told_of_gaps(bank, history, lab):
    round = played(bank, history, lab, 1, lambda turn: right_answer(lab, turn.variant)).round
    assert Debrief(round, []).overall == "strong"
    longer = Round(bank, history, 20, 1, turns=round.turns)
    assert "ended before the coding task" in overview(Debrief(longer, []), bank)


def test_seed_0_is_a_seed(bank, history, lab):
    def asked():
        history.now.wait(minutes=1)
        debrief = played(bank, history, lab, 0, lambda turn: right_answer(lab, turn.variant))
        return [turn.variant.question.id for turn in debrief.round.turns]

    assert asked() == asked()


def test_no_answer_can_close_its_own_code_block():
    assert fenced("```\n# heading") == "````text\n```\n# heading\n````"


async def test_the_clock_waits_and_no_verdict_is_shown_until_the_report(
    sitting, history, lab, lang, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    async with sitting() as ui:
        await ui.see(tr("The clock starts", "按回车后开始计时"))
        history.now.wait(minutes=5)
        await ui.press("enter")
        await ui.see("20:00")
        await ui.press(*"<b>words", "enter", *"12345678", "enter")
        await ui.see(tr("You said", "你刚才说"))
        await ui.press(*right_answer(lab, ui.app.screen.variant), "enter")
        await ui.see(tr("question 3", "第 3 题"))
        assert "^t" not in ui.text and "✓" not in ui.text and "✗" not in ui.text
        await ui.press("ctrl+n")
        history.now.wait(minutes=21)
        await ui.see(tr("Time is up", "时间到"))
        await ui.press("2", "space", "3", "enter", "q")  # still typing
        await ui.press("escape")
        await ui.see(tr("Checked by torch: 1 of 2 right", "2 题答对 1 题"))
        assert ui.app.screen.query_one("Scroller").max_scroll_y == 0
        await ui.press("s", "s", "d")
        await ui.see(tr("1 of 1", "第 1/1 题"))
    report, _ = (path.read_text("utf-8") for path in tmp_path.glob("*.md"))
    assert "```text\n<b>words\n```" in report
    async with sitting() as ui:
        await ui.press("p", "enter", "t")
        await ui.see(tr("Transcript", "完整记录"))


async def test_code_is_run_freely_and_handed_in_apart(drive, bank, history):
    task = bank.get("write-batchnorm-forward")
    Draft(f"task-{task.id}").keep("an old draft")
    round = Round(bank, history, 1, turns=[Turn(draw(task))])
    async with drive(lambda: Interview(RoundFile(round)), history=history) as ui:
        assert ui.app.screen.panel.typed == task.starter()
        await ui.press(*"typo", "enter", "ctrl+r")
        await ui.see("Nothing is handed in yet")
        assert not history.cards() and not round.is_over
        ui.app.focused.rewrite(task.solution())
        await ui.press("ctrl+n")
        await ui.see("Coding: passed")
    assert history.cards()[task.id].measured and Draft(f"task-{task.id}").load() == "an old draft"


async def test_a_round_that_was_cut_off_is_resumed_where_it_stopped(
    sitting, bank, history, lab, lang
):
    async with sitting() as ui:
        await ui.press("enter", *"first words", "enter")
        await ui.see("> first words")
    async with sitting() as ui:
        await ui.press("enter")
        await ui.see("> first words")
        await ui.press("1", "enter")
        await ui.see(tr("question 2", "第 2 题"))
        await ui.press(*right_answer(lab, ui.app.screen.variant), "enter")
        await ui.see(tr("question 3", "第 3 题"))
        while not ui.app.screen.variant.question.is_spoken:
            await ui.press("ctrl+n")
        history.now.wait(minutes=5)
        await ui.press(*"half a thought")
    history.now.wait(days=1)
    async with sitting() as ui:
        await ui.see("15:00")
        history.now.wait(hours=1)
        await ui.press("enter", "!")
        await ui.see("half a thought!")
        assert "15:00" in ui.text
    async with sitting() as ui:
        await ui.press("r")
        await ui.see(tr("Interview report", "面试报告"))
        report = transcript(ui.app.screen.debrief, bank)
        assert "first words" in report and "half a thought!" in report
        assert tr("torch measured, on", "上实测") in report
        assert sum(history.activity().values()) == 2
    async with sitting() as ui:
        await ui.see(tr("The clock starts", "按回车后开始计时"))


async def test_a_damaged_round_is_named_and_does_not_bar_a_new_one(sitting, home):
    (home / "rounds").mkdir(parents=True)
    (damaged := home / "rounds" / "open-1.json").write_text("{")
    async with sitting() as ui:
        await ui.see("Cannot open")
        await ui.press("enter")
        await ui.see("question 1")
    assert damaged.read_text() == "{"
