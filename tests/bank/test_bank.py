"""The built-in bank: it passes its own check, is complete, and gives nothing away."""

from collections import Counter
from statistics import mean

import pytest

from bnquiz.bank.claims import claims
from bnquiz.bank.lesson import lesson, passage_for
from bnquiz.bank.variant import draw
from bnquiz.language import LANGUAGES, set_language, tr
from tests.bank.guessing import gains, measure, replayed, truth_of_tells


def test_the_bank_passes_its_check(cli):
    checked = cli("check")
    assert checked.exit_code == 0, checked.output


def test_the_bank_is_whole(bank):
    assert len(bank.topics) == 13
    assert len(bank.askable()) >= 140 and sum(q.is_live for q in bank.askable()) >= 115
    assert sum(q.kind == "code" for q in bank.questions) >= 14
    for topic in bank.topics:
        questions = bank.askable(topic)
        assert len(questions) >= 6 and {q.spec.level for q in questions} == {1, 2, 3}, topic


def test_every_open_question_has_live_follow_ups(bank):
    for question in (q for q in bank.questions if q.kind == "open"):
        assert any(bank.get(id).is_live for id in question.spec.follow_ups), question.id


def test_every_lesson_has_its_parts(bank, lang):
    for topic in bank.topics:
        parts = lesson(bank, topic)
        assert tr("## In 30 seconds", "## 30 秒回答") in parts[0].text, topic
        assert tr("## Myths", "## 常见误区") in parts[-1].text, topic
        assert any(part.embeds for part in parts), topic


def test_a_seed_gives_one_variant_and_number_questions_vary(bank):
    for question in (q for q in bank.questions if q.kind == "number"):
        assert draw(question, 7) == draw(question, 7)
        assert len({draw(question, seed).prompt for seed in range(20)}) > 1, question.id


def test_every_question_has_a_passage_and_every_lesson_asks_and_proves(bank, lang):
    for topic in bank.topics:
        passages = lesson(bank, topic)
        assert sum(bank.get(id).is_quick for p in passages for id in p.embeds) >= 3, topic
        assert passages[0].proofs and passages[-1].proofs, topic
        assert [q.id for q in bank.askable(topic) if not passage_for(passages, q.id)] == []


def test_every_model_answer_names_its_proofs(bank):
    assert [q.id for q in bank.questions if q.is_spoken and not claims(q.spec.explanation.en)] == []


def test_every_script_that_prints_has_its_lines_in_chinese(bank):
    """`check` proves that they all fit."""
    scripts = (q for q in bank.questions if not q.is_coding and "print(" in q.script())
    assert [question.id for question in scripts if not question.spec.printed] == []


@pytest.fixture(scope="module")
def measured(bank, lab):
    return measure([question for question in bank.questions if question.options], lab)


@pytest.mark.sweep
def test_no_choice_question_yields_to_memory_or_to_a_rule(measured):
    replay = mean(map(replayed, measured.values()))
    counts = Counter(len(deal.right()) for deals in measured.values() for deal in deals)
    print(f"replay {replay:.0%} of {len(measured)}; true options {sorted(counts.items())}")
    assert replay <= 0.4 and len(counts) >= 5
    for lang in LANGUAGES:
        set_language(lang)
        name, gain = max(gains(measured).items(), key=lambda item: item[1])
        tells = {tell: round(share, 2) for tell, share, n in truth_of_tells(measured) if n >= 8}
        print(lang, f"best rule: {name} {gain:+.1f}", tells)
        assert gain <= 5 and all(0.3 < share < 0.7 for share in tells.values())
