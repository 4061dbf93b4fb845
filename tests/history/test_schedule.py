"""One schedule, and what a quiz picks from it."""

import time
from contextlib import closing
from datetime import date, datetime, timedelta, timezone
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from learner import START, Clock, answer, bank_of, due, large_bank, rate, write_question

from bnquiz import settings as saved
from bnquiz.bank.load import Bank
from bnquiz.history.card import AGAIN, FRESH, GOOD, HARD, RATINGS, Card, Entry
from bnquiz.history.log import History
from bnquiz.history.schedule import after, replay
from bnquiz.sessions.picking import pick_quiz
from bnquiz.sessions.review import Deck
from bnquiz.sessions.today import load_cards


@pytest.fixture
def history():
    with closing(History(Clock())) as history:
        yield history


@pytest.fixture
def small(tmp_path):
    return bank_of(tmp_path / "bank", a="number", b="number", c="open", task="code")


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return large_bank(tmp_path_factory.mktemp("bank"), 120)


def deck_of(bank, history, topic=None, cram=False):
    return Deck(lambda: load_cards(bank, history).limited_to(bank.askable(topic)), history, cram)


def ids(questions):
    return [question.id for question in questions]


@pytest.mark.parametrize("mode", ["quiz", "answer", "interview"])
def test_a_miss_in_any_mode_is_waiting_in_review(small, history, mode):
    answer(history, small.get("b"), "wrong", mode)
    assert len(load_cards(small, history).due()) == 1
    assert ids(deck_of(small, history).waiting()) == ["a", "c", "b"]  # its answer was just shown
    history.now.wait(minutes=10)
    assert ids(deck_of(small, history).waiting()) == ["b", "a", "c"]


def test_repeating_an_answer_just_shown_is_not_remembering(small, history):
    answer(history, small.get("a"), "wrong")
    missed = history.cards()["a"]
    for _ in range(5):
        history.now.wait(minutes=3)
        answer(history, small.get("a"), "correct")
    card = history.cards()["a"]
    assert (card.stability, card.measured, card.missed) == (missed.stability, False, True)
    assert len(load_cards(small, history).due()) == 1
    history.now.wait(minutes=10)
    answer(history, small.get("a"), "correct")
    assert history.cards()["a"].measured is True
    assert len(load_cards(small, history).due()) == 0


@pytest.mark.parametrize("shown_by", ["reveal", "cram"])
def test_an_answer_shown_without_counting_is_fresh_too(small, history, shown_by):
    if shown_by == "reveal":
        history.revealed("a")
    else:
        answer(history, small.get("a"), "correct", "cram")
    answer(history, small.get("a"), "correct")
    assert history.cards()["a"].measured is None
    assert len(load_cards(small, history).due()) == 1


@pytest.mark.parametrize(("outcome", "mode"), [("inconclusive", "quiz"), ("wrong", "cram")])
def test_logged_and_nothing_moves(small, history, outcome, mode):
    answer(history, small.get("a"), "correct")
    before = due(history, "a")
    history.now.wait(hours=1)
    for id in "ab":
        answer(history, small.get(id), outcome, mode)
    assert (due(history, "a"), due(history, "b")) == (before, None)
    assert history.cards()["a"].measured is True
    assert history.activity() == {START.date(): 3}


def test_a_hint_brings_the_card_back_sooner(small, history):
    answer(history, small.get("a"), "correct", hinted=True)
    answer(history, small.get("b"), "correct")
    assert due(history, "a") < due(history, "b")


def test_a_coding_task_is_a_card_only_once_missed(small, history):
    assert "task" not in ids(deck_of(small, history).waiting())
    assert len(load_cards(small, history).unseen()) == 3
    answer(history, small.get("task"), "correct")
    history.now.wait(days=30)
    assert "task" not in ids(deck_of(small, history).waiting())
    answer(history, small.get("task"), "wrong")
    assert "task" in ids(deck_of(small, history).waiting())


@pytest.mark.parametrize("rating", RATINGS)
def test_the_interval_shown_is_the_one_given(small, history, rating):
    history.set_interview_date(START.date() + timedelta(9))
    deck = deck_of(small, history)
    for _ in range(3):
        turned = rate(deck, small.get("a"), rating)
        assert deck.intervals(turned)[rating] == due(history, "a")
        history.now.wait(days=2)


def test_the_default_clock_follows_tz(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("TZ is POSIX")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CST-8")
        time.tzset()
        offset = History().now().utcoffset()
    time.tzset()
    assert offset == timedelta(hours=8)


def test_cram_repeats_a_missed_card_and_undo_puts_it_back(small, history):
    deck = deck_of(small, history, cram=True)
    first, *rest = ids(deck.waiting())
    rate(deck, small.get(first), AGAIN)
    assert ids(deck.waiting()) == [*rest, first]
    deck.undo()
    assert ids(deck.waiting()) == [first, *rest]


def test_a_number_card_never_repeats_its_last_numbers(small, history):
    prompts = []
    for _ in range(8):
        deck = deck_of(small, history)
        variant = deck.draw(small.get("a"))
        deck.rate(deck.turn(variant, None, None), AGAIN)
        prompts.append(variant.prompt)
    assert all(one != other for one, other in pairwise(prompts))


def test_a_first_quiz_is_easy_live_most_asked_and_varied(large, history):
    picked = pick_quiz(load_cards(large, history), 10)
    assert all(q.spec.most_asked for q in picked)
    assert all(q.is_live and q.spec.level == 1 for q in picked[:4])
    assert len({q.topic for q in picked[:4]}) == 4
    assert sum(not q.is_live for q in picked) <= 2


def test_a_quiz_takes_due_then_weak_then_unseen(tmp_path, history):
    order = ["due", "weak", "asked", "unseen", "known", "suspended"]
    for id in order:
        write_question(tmp_path, id, most_asked=id in ("asked", "known", "suspended"))
    bank = Bank([tmp_path])
    answer(history, bank.get("due"), "wrong")
    answer(history, bank.get("weak"), "wrong", rating=GOOD)
    answer(history, bank.get("known"), "correct")
    history.suspend("suspended")
    history.now.wait(hours=1)
    assert ids(pick_quiz(load_cards(bank, history), 99)) == order


STEPS = st.tuples(
    st.sampled_from([0, 1, 9, 10, 300, 1440, 5000, 200_000]),  # minutes since the last
    st.sampled_from(["quiz", "review", "cram"]),
    st.sampled_from(RATINGS),
    st.integers(-11, 13),  # the learner travels
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(STEPS, min_size=1, max_size=25))
def test_the_schedulers_rules_hold_for_any_history(steps):
    card, now, entries = Card("q"), START, []
    for id, (minutes, mode, rating, offset) in enumerate(steps, 1):
        now = (now + timedelta(minutes=minutes)).astimezone(timezone(timedelta(hours=offset)))
        choices = {
            r: Entry(now, "q", "attempt", mode, "wrong" if r == AGAIN else "correct", r, id=id)
            for r in RATINGS
        }
        before, card = card, after(card, choices[rating])
        entries.append(choices[rating])
        if mode == "cram":
            assert card.due(now) == before.due(now)
            continue
        dues = [after(before, entry).due(now) for entry in choices.values()]
        assert dues[0] <= now + FRESH
        if before.is_fresh(now):
            assert rating == AGAIN or card.stability == before.stability
        else:
            assert dues == sorted(dues)
            assert dues[1] >= now + FRESH
    assert replay("q", entries) == card
    assert replay("q", [*entries, Entry(now, "q", "undo", target=id)]) == before


@pytest.mark.parametrize("offset", [-11, 0, 8, 13])
def test_the_day_turns_over_at_four_in_the_learners_zone(small, offset):
    zone = timezone(timedelta(hours=offset))
    with closing(History(Clock(datetime(2030, 3, 5, 3, 30, tzinfo=zone)))) as history:
        answer(history, small.get("a"), "correct", rating=HARD)
        history.now.wait(minutes=29)
        assert not load_cards(small, history).due()
        history.now.wait(minutes=2)
        assert load_cards(small, history).due()
        assert history.activity() == {date(2030, 3, 4): 1}


def test_a_limit_on_new_cards_holds_across_sittings_and_topics(large, history):
    saved.save(new_per_day=2)
    deck = deck_of(large, history, "topic1")
    for question in deck.waiting():
        assert question.topic == "topic1"
        rate(deck, question, GOOD)
    deck = deck_of(large, history)
    assert deck.waiting() == []
    deck.deal_more()
    assert len(deck.waiting()) == 5
    history.now.wait(days=1)
    assert len(deck_of(large, history).waiting()) == 2


def test_flashcards_fit_the_minutes_however_many_are_due(large, history):
    saved.save(minutes=20)
    for question in large.askable()[:80]:
        answer(history, question, "wrong")
    history.now.wait(days=9)
    deck = deck_of(large, history)
    for question in (waiting := deck.waiting()):
        rate(deck, question, GOOD)
    assert (len(waiting), deck.waiting()) == (20, [])
    history.now.wait(days=1)
    history.set_interview_date(history.now().date())
    morning = deck_of(large, history).waiting()
    assert len(morning) == 10 and set(ids(morning)) <= history.cards().keys()


@pytest.mark.parametrize("n", [1, 10, 150])
def test_a_quiz_from_part_of_the_bank_is_as_good_as_one_from_all(bank, history, n):
    for id in ("sync-bn-explained", "running-var-one-step"):
        answer(history, bank.get(id), "wrong")
    part = pick_quiz(load_cards(fresh := Bank(), history).enough_for(n), n)
    assert len(part) == n and part == pick_quiz(load_cards(bank, history), n)
    assert ("questions" in vars(fresh)) == (n == 150)
