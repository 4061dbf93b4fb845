"""How far a learner gets on the choice questions without understanding them.

For some topics or all: python -m tests.bank.guessing [TOPIC…]
"""

import re
import sys
from itertools import combinations, permutations
from statistics import mean
from typing import NamedTuple

from bnquiz.bank.load import Bank
from bnquiz.bank.variant import NONE, draw
from bnquiz.grading.kinds import kind_of
from bnquiz.lab.lab import Lab, in_parallel
from bnquiz.language import LANGUAGES, set_language

SEEDS = range(1, 13)
TELLS = {
    "failure": r"raises?|error|crash|nan\b|inf\b|报错|异常|崩溃",
    "both or neither": r"\bboth\b|neither|两者|都不|都会",
    "absolute": r"always|never|only|every|exactly|\ball\b|\bany\b|总是|永远|只|所有|任何|完全|恰好",
    "hedge": r"about|nearly|almost|roughly|\bcan\b|\bmay\b|大约|几乎|接近|可能|左右",
    "negation": r"\bno\b|\bnot\b|不|没有",
    "no change": r"same|unchanged|stays?|keeps?|still|相同|不变|一样|仍|照常",
    "code": r"`",
    "digit": r"\d",
}


class Deal(NamedTuple):
    variant: object
    true: frozenset  # of letters

    def texts(self):
        """By letter, without "None of these"."""
        options = self.variant.options.items()
        return {k: self.variant.fill(o.text).strip() for k, o in options if o is not NONE}

    def answers(self):
        """Every coherent one. With "None of these", no letter at all stands for that."""
        letters, spec = list(self.texts()), self.variant.question.spec
        sizes = range(not spec.show, len(letters) + 1) if spec.several else [1]
        return [frozenset(picks) for size in sizes for picks in combinations(letters, size)]

    def right(self):
        return self.true & self.texts().keys()


def measure(questions, lab):
    """For each question, its deal on each seed."""

    def deals(question):
        kinds = [kind_of(draw(question, seed)) for seed in SEEDS]
        runs = {job.source: job for job in (kind.job() for kind in kinds)}
        results = {source: lab.run(job) for source, job in runs.items()}
        return [Deal(k.variant, frozenset(k.expected(results[k.variant.source]))) for k in kinds]

    return dict(zip((q.id for q in questions), in_parallel(deals, questions), strict=True))


def replayed(deals):
    """How often the words that were right on one seed, and no others, are right on another."""

    def passes(before, now):
        known = {before.texts()[letter] for letter in before.right()}
        return {letter for letter, text in now.texts().items() if text in known} == now.right()

    return mean(passes(*pair) for pair in permutations(deals, 2))


def rules():
    """Each scores an answer, given the options. The guesser draws among those that score best."""

    def length(texts, picks, sign):
        sizes = {letter: len(text) for letter, text in texts.items()}
        total = sum(sizes.values())
        return sign * sum(len(sizes) * sizes[letter] - total for letter in picks)

    def wording(texts, picks, pattern, sign):
        return sign * sum(bool(re.search(pattern, texts[k], re.IGNORECASE)) for k in picks)

    for n in range(5):
        yield f"pick {n}", lambda texts, picks, n=n: -abs(len(picks) - n)
    for letter in "ABCD":
        yield f"pick {letter}", lambda texts, picks, letter=letter: picks == {letter}
    for name, sign in (("pick", 1), ("avoid", -1)):
        yield f"{name} long", lambda texts, picks, sign=sign: length(texts, picks, sign)
        for tell, words in TELLS.items():
            yield f"{name} {tell}", lambda t, picks, w=words, s=sign: wording(t, picks, w, s)


def gains(measured):
    """The points by which each rule beats a blind guess, in the current language."""
    deals = [(d.texts(), d.answers(), d.right()) for group in measured.values() for d in group]

    def success(rule):
        for texts, answers, right in deals:
            scores = [rule(texts, picks) for picks in answers]
            top = max(scores)
            best = [picks for picks, score in zip(answers, scores, strict=True) if score == top]
            yield (right in best) / len(best) - 1 / len(answers)

    return {name: 100 * mean(success(rule)) for name, rule in rules()}


def truth_of_tells(measured):
    """For each kind of wording, the share of the options with it that are true, and their count."""
    deals = [deal for group in measured.values() for deal in group]
    options = [(text, k in deal.true) for deal in deals for k, text in deal.texts().items()]
    for tell, pattern in ({"any": ""} | TELLS).items():
        if truths := [true for text, true in options if re.search(pattern, text, re.IGNORECASE)]:
            yield tell, mean(truths), len(truths) / len(SEEDS)


if __name__ == "__main__":
    topics = sys.argv[1:]
    questions = [q for q in Bank().questions if q.options and (q.topic in topics or not topics)]
    with Lab() as lab:
        measured = measure(questions, lab)
    shares = {id: replayed(deals) for id, deals in measured.items()}
    print(f"Replay passes {mean(shares.values()):.0%} of {len(shares)} questions. Over 40%:")
    print(", ".join(f"{id} {share:.0%}" for id, share in shares.items() if share > 0.4))
    for lang in LANGUAGES:
        set_language(lang)
        best = sorted(gains(measured).items(), key=lambda item: -item[1])[:4]
        print(lang, "best rules:", ", ".join(f"{name} {gain:+.1f}" for name, gain in best))
        tells = truth_of_tells(measured)
        print(
            lang, "true:", ", ".join(f"{tell} {share:.0%} of {n:.0f}" for tell, share, n in tells)
        )
