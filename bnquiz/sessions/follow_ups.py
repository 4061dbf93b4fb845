"""Testing what was said in words with questions that torch grades."""

from collections.abc import Callable, Mapping
from random import Random
from string import ascii_uppercase
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from bnquiz.bank.load import Bank
from bnquiz.bank.question import Question
from bnquiz.bank.schema import Choice, Option, Point
from bnquiz.bank.variant import Variant, draw, fresh_seed
from bnquiz.grading.verdict import Verdict
from bnquiz.history.card import Card
from bnquiz.language import Text

FOLLOW_UPS = 3
_TRIES = 60  # seeds, to find one that draws a given statement
_SENTENCES = 4
_ALL_HOLD = Option(
    "", Text("None: it is all true", "都没说错"), Text("Every one holds.", "每一句都成立。")
)

About = Literal["claim", "myth", "owned myth", "gap"]


class FollowUp(Struct, frozen=True):
    question: Question
    point: Point
    about: About

    def variant(self, seed: int | None) -> Variant:
        """One in which the very statement comes up."""
        start = fresh_seed() if seed is None else seed
        for variant in (draw(self.question, start + i) for i in range(_TRIES)):
            if self.point.statement in (None, *(o.holds for o in variant.options.values())):
                break
        return variant


def follow_ups(
    bank: Bank, verdict: Verdict, rank: Callable[[Question], Any], n: int = FOLLOW_UPS
) -> list[FollowUp]:
    """A claimed point, a myth, then more claims, and last the points that were not made.

    Within each, `rank` puts a question early, or leaves it out with None. Unmarked words claim all.
    """
    question = verdict.variant.question
    made = verdict.points if verdict.marked_by else range(len(question.points))
    sorts: list[tuple[Point, About]] = [
        (p, "claim" if i in made else "gap") for i, p in enumerate(question.points)
    ]
    sorts += [
        (m, "owned myth" if i in verdict.myths else "myth") for i, m in enumerate(question.myths)
    ]
    found = [
        FollowUp(test, point, about)
        for point, about in sorts
        if (test := bank.find(point.question or "")) and test.is_quick and rank(test) is not None
    ]
    found.sort(key=lambda follow_up: rank(follow_up.question))
    claims = [f for f in found if f.about == "claim"]
    myths = sorted((f for f in found if "myth" in f.about), key=lambda f: f.about == "myth")
    chosen: dict[str, FollowUp] = {}
    for follow_up in claims[:1]:
        chosen[follow_up.question.id] = follow_up
    myth = [f for f in myths if f.question.id not in chosen][:1]
    for follow_up in (*myth, *claims, *found):
        chosen.setdefault(follow_up.question.id, follow_up)
    return list(chosen.values())[:n]


def least_lately_seen(cards: Mapping[str, Card]) -> Callable[[Question], float | None]:
    """A rank for `follow_ups`. The longer ago an answer was on screen, the more it proves."""

    def rank(question: Question) -> float | None:
        card = cards.get(question.id) or Card(question.id)
        return None if card.suspended else card.shown.timestamp() if card.shown else 0

    return rank


def other_chair(bank: Bank, question: Question, seed: int | None) -> Variant | None:
    """A candidate's answer to this question, with at most one slip, from a pool's statements."""
    pool = bank.find(getattr(question.spec, "candidate", None) or "")
    if pool is None or not isinstance(pool.spec, Choice):
        return None
    seed = fresh_seed() if seed is None else seed
    rng = Random(f"{question.id}/{seed}")
    said = [option for option in pool.options if option.said]
    slips = rng.sample([o for o in said if o.slip], 1) if rng.random() < 0.8 else []
    drawn = slips + rng.sample([o for o in said if not o.slip], _SENTENCES - len(slips))
    options = [replace(o, text=o.said or o.text) for o in said if o in drawn]
    asked = question.spec.prompt
    en, zh = (" ".join(text.split()) for text in (asked.en or asked.zh, asked.zh or asked.en))
    prompt = Text(
        f"You are the interviewer, and ask:\n\n> {en}\n\n"
        "The candidate answers fluently. Which sentence is wrong, if any?",
        f"这次你是面试官，你问：\n\n> {zh}\n\n候选人答得很流利。下面哪一句说错了？也可能都没错。",
    )
    spec = replace(pool.spec, prompt=prompt, several=False, show=None, options=options, hint=None)
    return replace(
        draw(pool),
        question=replace(pool, spec=replace(spec, asks_for_false=True)),
        options=dict(zip(ascii_uppercase, [*options, _ALL_HOLD], strict=False)),
    )


def is_beside_the_point(point: Point | None, verdict: Verdict | None) -> bool:
    """Whether a wrong answer was right about the point's own statement, and missed another."""
    if not (point and verdict) or verdict.outcome != "wrong" or verdict.expected is None:
        return False
    letters = (
        k for k, option in verdict.variant.options.items() if option.holds == point.statement
    )
    return any((k in verdict.given) == (k in verdict.expected) for k in letters)
