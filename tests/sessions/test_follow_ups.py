"""Words are marked by the learner, and then challenged by torch."""

import json
import re

import pytest
from conftest import as_text, grade, job_for, measured_key, right_answer

from bnquiz.bank.variant import draw
from bnquiz.grading.open import mark
from bnquiz.history.log import History
from bnquiz.language import tr
from bnquiz.render.answers import challenged
from bnquiz.sessions.follow_ups import FollowUp, follow_ups, is_beside_the_point, other_chair
from bnquiz.sessions.quiz import Quiz
from bnquiz.tui.ask.quiz_page import QuizPage

ID = "group-norm-explained"


@pytest.fixture
def quiz(drive, bank):
    history = History()
    return lambda size=(80, 24): drive(
        lambda: QuizPage(Quiz([draw(bank.get(ID))], bank, history, seed=2)), size, history=history
    )


def test_every_open_question_has_myths_and_follow_ups(bank):
    for question in (q for q in bank.questions if q.is_spoken):
        assert len(question.myths) >= 2 and len(bank.tests_of(question)) >= 2, question.id


def test_follow_ups_test_what_was_claimed_and_the_myth_that_was_said(bank):
    variant = draw(question := bank.get(ID))
    for i, myth in enumerate(question.myths):
        claimed = next(p for p in question.points if p.question not in (None, myth.question))
        verdict = mark(variant, "", [question.points.index(claimed)], [i])
        first, second, *_ = follow_ups(bank, verdict, lambda _: 0)
        assert (first.point, first.about, second.point, second.about) == (
            claimed,
            "claim",
            myth,
            "owned myth",
        )


def test_the_statement_that_tests_a_point_is_always_drawn(bank):
    for question in bank.questions:
        for point in (p for p in (*question.points, *question.myths) if p.statement):
            variant = FollowUp(bank.get(point.question), point, "claim").variant(None)
            assert point.statement in [option.holds for option in variant.options.values()]


def test_some_of_the_points_reads_partly_and_the_json_stays(cli, bank):
    answered = cli("answer", ID, "words", "--points", "1,2")
    assert (
        answered.exit_code == 1 and "Partly" in answered.stdout and "Wrong  " not in answered.stdout
    )
    printed = json.loads(cli("answer", ID, "words", "--points", "1,2", "--json").stdout)
    assert (
        printed["verdict"] == "wrong"
        and len(printed["myths"]) >= 2
        and "[^" not in printed["explanation"]
    )
    assert len(printed["follow_ups"]) >= 2 and all(
        bank.get(id).is_quick for id in printed["follow_ups"]
    )


async def test_a_claim_that_fails_its_follow_up_is_reported(quiz, lab, lang):
    async with quiz() as ui:
        await ui.press(*"[b]hi?", "enter")
        await ui.see("> [b]hi?")
        await ui.press(*"１２３４５６７８", "enter")
        await ui.see(tr("You said", "你刚才说"))
        while (page := ui.app.screen).step.is_question:
            right = right_answer(lab, page.variant)
            false = [k for k, o in page.variant.options.items() if o.holds and k not in right]
            wrong = (
                "".join(false or "E") if page.variant.options else re.sub("[^,]+", "7777", right)
            )
            await ui.press(*wrong, "enter")
            await ui.see(tr("✗ Wrong", "✗ 错误"))
            await ui.press("enter")
        await ui.see(tr("You claimed this, but failed", "但追问没答对"))
        await ui.press("p")
        await ui.see(tr("Run 1", "第 1 次运行"))
        await ui.press("escape", "enter")
        await ui.see(tr("a point that you claimed", "你自评答到的要点"))


async def test_one_key_copies_all_that_a_marker_needs(quiz, bank, lang):
    question = bank.get(ID)
    async with quiz() as ui:
        await ui.press(*"my words", "enter", "y")
        await ui.until(lambda: ui.app.clipboard)
    wanted = [
        question.spec.prompt,
        "my words",
        *(p.text for p in (*question.points, *question.myths)),
    ]
    copied = " ".join(ui.app.clipboard.split())
    assert all(" ".join(str(text).split()) in copied for text in wanted)
    assert copied.count("torch 2.") >= len(bank.tests_of(question))


def test_torch_finds_a_candidates_wrong_sentence_if_there_is_one(bank, lab):
    asked = [bank.get(item.id) for item in bank.core.items]
    asked = [question for question in asked if other_chair(bank, question, 0)]
    keys = []
    for question in asked:
        result = lab.run(job_for(other_chair(bank, question, 0)))
        for variant in (other_chair(bank, question, seed) for seed in range(10)):
            [key] = measured_key(variant, result)
            assert [k for k, option in variant.options.items() if option.slip] == [key] * (
                key != "E"
            )
            assert grade(variant, key, result).outcome == "correct"
            assert grade(variant, "A" if key == "E" else "E", result).outcome == "wrong"
            keys.append(key)
    assert len(asked) >= 8 and set(keys) == set("ABCDE")


def test_a_miss_on_another_statement_is_not_held_against_the_claim(bank, lab):
    point = next(point for point in bank.get(ID).points if point.statement)
    variant = FollowUp(bank.get(point.question), point, "claim").variant(3)
    result = lab.run(job_for(variant))
    key = set(measured_key(variant, result)) - {"E"}
    for letter, option in list(variant.options.items())[:-1]:
        verdict = grade(variant, "".join(key ^ {letter}) or "E", result)
        assert is_beside_the_point(point, verdict) == (option.holds != point.statement)
        if option.holds != point.statement:  # and a myth must not read as something true
            told = [challenged(point, about, verdict) for about in ("claim", "myth", "owned myth")]
            assert ["myth" in as_text(view, 200) for view in told] == [False, True, True]
