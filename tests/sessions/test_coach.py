"""The day's plan, and whether its answer to "am I ready?" can be trusted."""

import json
import shutil
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from statistics import mean

import pytest
from conftest import as_text
from learner import START, Clock, answer

from bnquiz import settings
from bnquiz.bank.variant import draw
from bnquiz.history.log import History
from bnquiz.language import tr
from bnquiz.render.picture import core_list
from bnquiz.sessions.interview import Round, Turn
from bnquiz.sessions.today import Today, load_coach
from bnquiz.tui.home.menu import Home
from bnquiz.tui.home.setup import after_setup
from tests.simulation import Learner, day_of_bluffing, day_with_the_coach, simulate

ID = "explain-the-forward-pass"


@pytest.fixture
def history():
    with closing(History(Clock())) as history:
        yield history


@pytest.fixture
def tests(bank):
    return bank.tests_of(bank.get(ID))


def state(bank, history):
    return load_coach(bank, history).core[0].state


def reasons(coach):
    return as_text(core_list(coach, coach.core[:1]), 80)


def on_days(history, days, questions, outcome="correct", **how):
    for _ in range(days):
        history.now.wait(days=1)
        for question in questions:
            answer(history, question, outcome, **how)


def test_the_core(bank):
    items = [bank.get(item.id) for item in bank.core.items]
    assert 20 <= len(items) <= 25 and items[0].id == ID
    assert {"momentum", "train-eval", "gamma-beta", "super-resolution"} <= {q.topic for q in items}
    for question in items:
        assert question.spec.most_asked and not question.is_quick, question.id
        assert len(bank.tests_of(question)) >= 2 + question.is_spoken, question.id


def test_solid_takes_right_answers_on_a_later_day(bank, history, tests):
    assert state(bank, history) == "unseen"
    on_days(history, 1, tests)
    history.now.wait(hours=5)
    for test in tests:
        answer(history, test, "correct")
    assert state(bank, history) == "shaky"
    on_days(history, 1, tests[:1])
    assert state(bank, history) == "shaky"
    answer(history, tests[1], "correct")
    assert state(bank, history) == "solid"
    on_days(history, 1, tests[2:3], "wrong")
    on_days(history, 1, tests[:2])
    assert state(bank, history) == "shaky"  # until the missed one is put right
    answer(history, tests[2], "correct")
    assert state(bank, history) == "solid"


@pytest.mark.parametrize("how", [{"hinted": True}, {"points": [], "rating": 4}, {"mode": "cram"}])
def test_hints_and_own_marks_prove_nothing(bank, history, tests, how):
    on_days(history, 5, tests, **how)
    on_days(history, 2, [bank.get(ID)], points=[0, 1, 2, 3])
    assert state(bank, history) == "shaky"


def test_an_answer_seen_earlier_that_day_proves_nothing(bank, history, tests):
    on_days(history, 1, tests)
    history.now.wait(days=1)
    for test in tests:
        history.revealed(test.id)
        history.now.wait(hours=1)
        answer(history, test, "correct")
    assert state(bank, history) == "shaky"


def test_solid_must_last_until_the_date(bank, history, tests):
    on_days(history, 2, tests)
    states = []
    for days in (3, 90):
        history.set_interview_date(history.now().date() + timedelta(days))
        states.append(state(bank, history))
    assert states == ["solid", "shaky"]


def test_a_format_1_store_counts(bank, history, home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "core-1.sqlite3", history.path)
    history.now.wait(days=3)
    states = {s.question.id: s.state for s in load_coach(bank, history).core}
    assert (states[ID], states["why-scale-and-shift"], states["bn-benefits"]) == (
        "solid",
        "shaky",
        "unseen",
    )


@pytest.mark.parametrize("seed", range(3))
def test_five_days_of_thirty_minutes(bank, home, seed):
    outcome, core = (
        simulate(bank, home, "rusty", 5, 30, seed),
        [item.id for item in bank.core.items],
    )
    assert max(outcome.met[id] for id in core[:10]) <= 2 and max(map(outcome.met.get, core)) <= 4
    assert min(outcome.minutes) > 27 and max(outcome.minutes) <= 33
    for item in bank.core.items:
        assert all(outcome.met[basis] <= outcome.met[item.id] for basis in item.rests_on)
    assert mean(outcome.solid) > outcome.known
    assert outcome.mocks == 1


@pytest.mark.parametrize(
    ("kind", "study"), [("guesser", day_with_the_coach), ("bluffer", day_of_bluffing)]
)
def test_guessing_and_bluffing_earn_nothing(bank, home, kind, study):
    assert len(simulate(bank, home, kind, 6, 30, 0, study).solid) <= 1


def test_missed_days_are_no_backlog_and_the_morning_has_nothing_new(bank, home):
    outcome = simulate(bank, home, "rusty", 7, 20, 0, away=(3, 4, 5))
    assert max(outcome.minutes) <= 22
    with closing(History(Clock(START + timedelta(7)))) as history:
        plan = load_coach(bank, history).plan(30)
        assert 5 < plan.minutes <= 10
        assert {q.id for task in plan.tasks for q in task.questions} <= history.cards().keys()


def test_it_learns_the_pace_and_can_be_left_and_resumed(bank, history):
    learner = Learner(bank, "rusty", 0, history.now)
    learner.slowness, usual = 2, len(load_coach(bank, history).plan(30).tasks)
    today = Today(bank, history, None, None)
    assert today.queue[0].variant.question.id == ID
    today.answer(learner.answer(today.queue[0].variant))
    today.leave()
    resumed = Today(bank, history, None, None)
    assert 25 < resumed.minutes_left < 29
    assert resumed.queue[0].variant.question in bank.tests_of(bank.get(ID))
    for _ in range(3):
        day_with_the_coach(learner, history)
        history.now.wait(days=1)
    coach = load_coach(bank, history)
    assert 3 < coach.diary.minutes_for(bank.get(ID)) < 4.6  # from 2, towards their 4.2
    assert len(coach.plan(30).tasks) < usual


@pytest.mark.parametrize("minutes", [12.9, 12, 11.9, 9.5])
def test_nothing_nibbles_at_a_mock_interview(bank, history, minutes):
    on_days(history, 1, [bank.get(item.id) for item in bank.core.items])
    history.now.wait(days=1)
    plan = load_coach(bank, history).plan(minutes)
    assert (plan.tasks, plan.mock_minutes) == ([], min(int(minutes), 12))


@pytest.mark.parametrize(("aim", "topic"), [("llm", "other-norms"), ("systems", "at-scale")])
def test_the_aim_decides_what_follows_the_core(bank, history, aim, topic):
    core = [bank.get(item.id) for item in bank.core.items]
    on_days(history, 3, [q for subject in core for q in (subject, *bank.tests_of(subject))])
    settings.save(aim=aim)
    tasks = load_coach(bank, history).plan(60).tasks
    assert topic in [task.subject.topic for task in tasks[:6]]
    assert all(task.subject.topic in bank.core.aims[aim] for task in tasks[:3])


@pytest.mark.parametrize("minutes", [5, 30, 120])
def test_the_plan_as_json(cli, home, minutes):
    plan = json.loads(cli("today", "--json", "--minutes", minutes).stdout)
    assert plan["items"][0] == {"id": ID, "kind": "open", "minutes": 2}
    assert 0.7 * minutes < sum(item["minutes"] for item in plan["items"]) <= 1.05 * minutes
    assert len({item["id"] for item in plan["items"]}) == len(plan["items"])
    assert not home.exists()


def test_the_next_things_are_those_that_the_session_does(bank, home):
    simulate(bank, home, "rusty", 5, 30, 3, away=(4, 5))
    with closing(History(Clock(START + timedelta(3)))) as history:
        steps, today = load_coach(bank, history).next_steps(), Today(bank, history, None, None)
        assert len({task.subject.id for task in steps}) == 3 and steps[0] == today.task


def test_what_is_proven_is_explained_once_with_no_follow_ups(cli, bank, history, tests):
    on_days(history, 3, tests)
    coach = load_coach(bank, history)
    assert coach.core[0].state == "solid" and "still to explain" in reasons(coach)
    assert coach.plan(30).tasks[0].questions == [bank.get(ID)]


def test_a_suspended_miss_is_named_as_the_cause(bank, history, tests):
    on_days(history, 1, [bank.get(ID), tests[0]], "wrong")
    history.suspend(tests[0].id)
    on_days(history, 3, tests[1:])
    assert "◐ What BN computes  a miss is suspended" in reasons(load_coach(bank, history))


async def test_the_interview_morning_with_nothing_to_warm_up(drive, history):
    history.set_interview_date(START.date())
    async with drive(Home, history=history) as ui:
        await ui.see("Nothing new today")
        assert "Next:" not in ui.text
        await ui.press("enter")
        await ui.until(lambda: type(ui.app.screen).__name__ == "Document")


@pytest.mark.parametrize("answered", [0, 1])
async def test_a_model_answer_waits_for_one_who_left_in_the_follow_ups(drive, history, answered):
    async with drive(Home, history=history) as ui:
        await ui.press("enter", *"words", "enter", "1", "enter")
        await ui.see("You said")
        if answered:
            answer(history, ui.app.screen.variant.question, "correct")
        await ui.press("escape")
        await ui.see("What changed today")
        today = Today(ui.app.bank, history, None, None)
        assert [s.variant.question.id for s in today.queue if s.recap] == [ID]
        assert bool(today.queue[0].recap) == bool(answered)
        while any(step.recap for step in today.queue):
            today.advance()
        assert not any(step.recap for step in Today(ui.app.bank, history, None, None).queue)


def test_the_core_in_other_commands(cli, bank):
    ids = [item.id for item in bank.core.items]
    assert [row["id"] for row in json.loads(cli("list", "--core", "--json").stdout)] == ids
    core = json.loads(cli("stats", "--json").stdout)["core"]
    assert [(row["id"], row["state"]) for row in core] == [(id, "unseen") for id in ids]
    assert "100%" not in cli("stats").stdout


def test_the_brief_is_two_pages_and_weakest_first(cli, bank, lang):
    with closing(History()) as history:
        for mistake in list(bank.mistakes)[:9]:
            answer(history, bank.get("running-var-one-step"), "wrong", mistake=mistake)
    text = cli("export", "brief", "-", "--lang", lang).stdout
    assert tr("Momentum", "momentum") in next(line for line in text.split("\n") if line[:1] == "-")
    assert text.count("\n- ") == len(bank.core.items) + 4
    assert len(text.split()) < 1000 and len(text) < 6000
    assert cli("export", "brief", "-", "--missed").stdout.count("\n- ") == 1 + 4


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("45", 45),
        ("45 min", 45),
        ("1h30", 90),
        ("an hour", 60),
        ("半小时", 30),
        ("４５分钟", 45),
        ("1.5 hours", 90),
    ],
)
def test_minutes_as_people_type_them(cli, typed, minutes):
    assert json.loads(cli("date", "--minutes", typed, "--json").stdout)["minutes"] == minutes


async def test_the_first_launch_and_a_short_day(drive, bank, history, lab, lang):
    async with drive(lambda: after_setup(Home), history=history) as ui:
        await ui.press("5", "enter", *"10", "enter", "right", "enter")
        await ui.see(tr("in 5 days", "还有 5 天"))
        assert (settings.load().minutes, settings.load().aim) == (10, "vision")
        assert ui.app.screen.query_one("#home").max_scroll_y == 0
        await ui.press("enter", *"words", "enter", "1", "enter")
        await ui.see(tr("You said", "你刚才说"))
        history.now.wait(minutes=3)
        await ui.press("ctrl+n", "escape")
        await ui.see(tr("What changed today", "今天的变化"))
        assert tr("◐ What BN computes", "◐ BN 算什么") in ui.text
    async with drive(lambda: after_setup(Home), history=history) as ui:
        await ui.see(tr("Start today", "开始今天的学习"))


async def test_the_usual_minutes_do_not_skip_the_aim(drive):
    async with drive(lambda: after_setup(Home)) as ui:
        await ui.press("5", "enter", "enter", "right", "enter")
        await ui.see("in 5 days")
        assert (settings.load().minutes, settings.load().aim) == (30, "vision")


async def test_enter_skips_the_setup(drive):
    async with drive(lambda: after_setup(Home)) as ui:
        await ui.see("enter Skip")
        await ui.press("enter")
        await ui.see("No interview date is set.  30 min a day")


def test_bug_hunts_join_the_session_and_the_mock(bank, history):
    core = [bank.get(item.id) for item in bank.core.items]
    on_days(history, 3, [q for subject in core for q in (subject, *bank.tests_of(subject))])
    history.now.wait(days=1)
    assert "hunt" in {task.subject.kind for task in load_coach(bank, history).plan(50).tasks}
    talked = [Turn(draw(core[0]), seconds=700)]
    rounds = (Round(bank, history, 20, seed, turns=list(talked)) for seed in range(30))
    assert {round.advance().variant.question.kind for round in rounds} == {"code", "hunt"}
