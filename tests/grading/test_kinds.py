from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal

import pytest
from conftest import first, grade, job_for, measured_key
from msgspec.structs import replace

from bnquiz.bank.variant import draw
from bnquiz.grading.number import flat, matches
from bnquiz.grading.open import mark
from bnquiz.language import Text


@pytest.fixture
def judge(bank, lab):
    def judge(id, text, **overrides):
        variant = draw(bank.get(id), overrides=overrides)
        return grade(variant, text, lab.run(job_for(variant)))

    return judge


@pytest.mark.parametrize(
    ("id", "text", "outcome", "mistake"),
    [
        ("running-mean-one-step", "1", "correct", None),
        ("running-mean-one-step", "1.004", "correct", None),
        ("running-mean-one-step", "1.006", "wrong", None),
        ("running-mean-one-step", "9", "wrong", "momentum-flipped"),
        ("running-var-one-step", "0.9*1 + 0.1*8", "correct", None),
        ("running-var-one-step", "1.3", "wrong", "biased-variance"),
        ("running-var-one-step", "2", "invalid", None),
        ("running-var-one-step", "3", "wrong", None),
        ("running-var-one-step", "two", "invalid", None),
        ("count-bn-parameters", "256 (4*64)", "wrong", "buffers-counted-as-trainable"),
    ],
)
def test_number_verdicts(judge, id, text, outcome, mistake):
    verdict = judge(id, text)
    assert (verdict.outcome, verdict.mistake) == (outcome, mistake)


# For each question: what is Correct, what is Wrong, and what is asked again, by its message.
TYPED = {
    "count-bn-parameters": {
        "correct": "128 (2*64)|128(2*64)|2*64 (128)|128 (=2*64)"
        "|128（2×64）|128 (64 gamma + 64 beta)"
        "|128, i.e. 2*64|128 because each of 64 channels has 2|128，即 2×64|2*64 -> 128|答案是128"
        "|128，因为每个通道有 2 个|128（γ和β各64个）|64 (gamma) + 64 (beta)|The answer is 128."
        "|128 = 64 gamma + 64 beta|64 gamma + 64 beta = 128|128 parameters (2 x 64)|128, 2*64"
        "|128 [64+64]|128 (2*64=128)|64 channels, so 128|128个可学习参数|128, gamma and beta"
        "|2(32+32)|128 (because C=64)|共128个|128: 2*64|128——2×64",
        "wrong": "64 (2*32)|2(3+4)|256 because there are 4|答案是64|129|120|0|99k",
        "brackets could": "128 (2*32)|256 (2*64)",
        "differ": "2*64 = 129|128 (or 256)|128 - 2*64|128 with C=64",
        "rounded": "130|100",
        "whole number": "127.5",
    },
    "layer-norm-by-hand": {
        "correct": "1.67 (5/3)|5/3 ≈ 1.67|5/3 ≈ 1.7|1.7 (5/3)|5/3约等于1.67|1.67 ((9-4)/3)"
        "|1.67 or 5/3|1.67 ((9 - mean)/std)|5/3 (≈1.667)",
        "wrong": "1.6|1.5 (3/2)|167",
        "rounded": "1.7|1.70|2|17/10",
    },
    "updates-per-epoch": {
        "correct": "157 (5000/32)|5000/32 = 156.25 -> 157|157 (5000/32 = 156.25)|157 (rounded up)",
        "wrong": "156 (5000/32)",
    },
    "last-batch-size": {"correct": "8 (5000 % 32)|5000 mod 32 = 8"},
    "cnn-parameter-count": {
        "correct": "25,674 (448+32+4640+64+20490)|25.674k|25674 (25.7k)",
        "wrong": "25.675|25680|25616|3.5万",
        "thousands": "25.674",
        "rounded": "25.7k|2.6万|25670|26000",
        "unit": "2.5万",
    },
    "cifar-batch-shape": {
        "correct": "64 x 3 x 32 x 32|(64, 3, 32, 32) (NCHW)|64 (batch), 3, 32 and 32"
        "|64, 3, 64/2=32, 32|(2*32, 3, 32, 32)|64 by 3 by 32 by 32",
        "wrong": "64, 32x32, 3|64, 3, 1024|3, 32, 32",
        "comma between": "64, 3, 32x32|64, 3×32×32|(64)(3)(32)(32)|64 (3) (32) (32)|64-3-32-32",
    },
    "one-batch-two-devices": {
        "correct": "1 and -0.2|1和-0.2|1 -0.2|1 (2/2), -0.2 (-1/5)|2/2 = 1, -1/5 = -0.2"
        "|1 (local), -0.2 (synced)|[2/2, -1/5] = [1, -0.2]|1, -0.2 (2/2, -1/5)|1 (2/2) -0.2 (-1/5)"
        "|1, -0.2 because SyncBN pools them|答案是 1，-0.2|[1 (2/2), -0.2]|1, -0.2, i.e. 2/2, -1/5",
        "wrong": "1 and 0.2|-0.2, 1|1 (2/2), 0.2 (1/5)",
        "Commas separate": "1, -0,2|1; -0,2|1,0 -0,2",
        "comma between": "1 - 0.2|1-0.2",
        "asks for 2": "1|1, 2 and 3",
    },
    "channel-means-by-hand": {"comma between": "4/17|4-17", "rounded": "4, 20"},
    "output-mean-and-deviation": {"wrong": "2 -3|[ 2. -3.]", "comma between": "2 - 3"},
    "where-eps-goes": {"rounded": "0.3|0.30|0", "wrong": "0.2887|0.4"},
    "weight-scale-gradient": {"correct": "25%|0.25x|0.25倍|1/4 (25%)", "percentage": "0.25%"},
}


@pytest.mark.parametrize("id", TYPED)
def test_answers_as_people_type_them(bank, lab, id):
    variant = draw(bank.get(id))
    result = lab.run(job_for(variant))
    surprises = {}
    for expected, texts in TYPED[id].items():
        for text in texts.split("|"):
            verdict = grade(variant, text, result)
            said = verdict.message.en if verdict.outcome == "invalid" else verdict.outcome
            if expected not in said:
                surprises[text] = said
    assert not surprises


@pytest.mark.parametrize("prompt", [Text("What share?", "占多少？"), Text(zh="准确率是多少？")])
def test_a_share_may_have_been_typed_as_a_percentage(bank, lab, prompt):
    question = bank.get("weight-scale-gradient")
    result = lab.run(job_for(draw(question)))
    share = replace(question, spec=replace(question.spec, prompt=prompt))
    assert grade(draw(question), "25", result).outcome == "wrong"
    outcomes = [grade(draw(share), text, result).outcome for text in ("25", "25%", "35")]
    assert outcomes == ["invalid", "correct", "wrong"]


@pytest.mark.parametrize(
    ("key", "again", "wrong"),
    [
        (3.24999, "3.3 3.2 3", "3.1 4 0"),
        (0.036, "0.04 0", "0.03 0.1"),
        (10.29, "10", "11 10.2 0"),
        (0.5, "0 1", "0.4"),
        (0.6, "1", "0"),
        (-1250.0, "-1300 -1200 -1000", "1300 -1100"),
    ],
)
def test_a_rounding_is_asked_again(judge, key, again, wrong):
    for texts, outcome in ((again, "invalid"), (wrong, "wrong")):
        for text in texts.split():
            verdict = judge("running-mean-one-step", text, batch=[10 * key - 1, 10 * key + 1])
            assert verdict.outcome == outcome, text


def roundings(number):
    exact = Decimal(f"{number:.6g}" if number % 1 else number)
    halves = (ROUND_HALF_UP, ROUND_HALF_DOWN)
    found = {exact.quantize(Decimal(1).scaleb(p), half) for p in range(-4, 7) for half in halves}
    return sorted(float(n) for n in found if n or abs(number) <= 0.5)


@pytest.mark.parametrize("seed", [None, 7])
def test_the_rounding_rule_over_the_whole_bank(bank, lab, seed):
    for question in (q for q in bank.questions if q.kind == "number"):
        variant, form = draw(question, seed), question.spec.form
        result = lab.run(job_for(variant))
        key = flat(measured_key(variant, result))
        known = [flat(result.values[name]) for name in question.spec.mistakes.values()]
        each = [roundings(number) for number in key]
        # Each item is rounded at a different place.
        rounded = [[r[(n + i) % len(r)] for i, r in enumerate(each)] for n in range(12)]
        cases = [(key, "correct"), *((mistake, "wrong") for mistake in known)]
        for given in rounded:
            is_known = any(matches(given, mistake, form) for mistake in known)
            otherwise = "wrong" if is_known else "invalid"
            cases.append((given, "correct" if matches(given, key, form) else otherwise))
        for off in (3 * round(abs(key[0])) + 7, round(abs(key[0]) * 1.2) + 13):
            cases.append(([off + (off % 10 == 0), *key[1:]], "wrong"))
        for given, outcome in cases:
            if len(given) == len(key) and not (form == "count" and given[0] % 1):
                text = ", ".join(map(repr, given))
                assert grade(variant, text, result).outcome == outcome, (question.id, key, text)


def test_a_dash_between_letters_is_asked_again_if_it_could_be_the_right_range(bank, lab):
    question = first(bank, "choice", several=True)
    variant = draw(question)
    holds = {option.holds: False for option in question.options}
    holds |= {option.holds: letter in "ABC" for letter, option in variant.options.items()}
    result = replace(lab.run(job_for(variant)), values=holds)
    outcomes = [grade(variant, text, result).outcome for text in ("A-C", "A-B-C", "A to C", "A,C")]
    assert outcomes == ["invalid", "correct", "correct", "wrong"]


def test_the_key_follows_the_parameters(judge):
    assert judge("running-mean-one-step", "-1.5", momentum=0.5, batch=[-2, -4]).outcome == "correct"


def test_a_right_answer_rounded_too_far_is_not_marked_wrong(judge):
    outcomes = [judge("running-mean-one-step", t, momentum=0.126).outcome for t in ("1.3", "1.2")]
    assert outcomes == ["invalid", "wrong"]


def test_a_mistake_that_gives_the_right_answer_is_right(judge):
    assert judge("running-mean-one-step", "5", momentum=0.5).outcome == "correct"


def test_a_failing_script_settles_nothing(judge):
    verdict = judge("running-mean-one-step", "1", batch=[8])
    assert verdict.outcome == "inconclusive" and not verdict.counts


def test_counts_are_exact_and_zero_forgives_float_noise():
    assert not matches([25675], [25674], "count")
    assert not matches([1001, 2], [1000, 2], "list")
    assert matches([0], [2e-7], "value") and not matches([0.001], [2e-7], "value")


def test_every_true_option_and_no_other_must_be_picked(bank, lab):
    variant = draw(first(bank, "choice", several=True), seed=5)
    result = lab.run(job_for(variant))
    true = set(measured_key(variant, result))
    assert grade(variant, "".join(true), result).outcome == "correct"
    for letter in variant.options:
        assert grade(variant, "".join(true ^ {letter}), result).outcome != "correct"


def test_an_open_answer_passes_on_two_thirds_of_its_points(bank):
    question = next(q for q in bank.questions if q.kind == "open" and len(q.spec.points) == 4)
    verdicts = [mark(draw(question), "words", range(n)) for n in (2, 3)]
    assert [(v.outcome, v.self_marked) for v in verdicts] == [("wrong", True), ("correct", True)]
