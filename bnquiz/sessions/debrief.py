"""What a mock interview came to, and why."""

from itertools import zip_longest
from typing import Literal

from bnquiz.grading.open import PASS_SHARE
from bnquiz.sessions.follow_ups import is_beside_the_point
from bnquiz.sessions.interview import Part, Round, Turn
from bnquiz.sessions.rounds import Score, counted_turns, score_of

Overall = Literal["strong", "unfinished", "borderline", "weak", "bluffed", "too short"]

_FEWEST = 3  # graded answers that a verdict can rest on


class Debrief:
    def __init__(self, round: Round, earlier: list[Score]) -> None:
        self.round, self.score = round, score_of(round)
        self.previous = next((s for s in reversed(earlier) if s.started < round.started), None)
        self.turns = counted_turns(round)
        self.coding = next((turn for turn in round.turns if turn.part == "coding"), None)
        marked = [turn.verdict for turn, _ in round.themes() if turn.verdict]
        self.points_made = sum(len(verdict.points) for verdict in marked)
        self.points = sum(len(verdict.variant.question.points) for verdict in marked)
        claims = (turn for turn in self.turns if turn.about == "claim")
        self.claims = [t for t in claims if not is_beside_the_point(t.point, t.verdict)]
        self.claims_held = sum(not self._is_missed(turn) for turn in self.claims)

    @property
    def overall(self) -> Overall:
        is_hollow = len(self.claims) >= 2 and self.claims_held < len(self.claims) / 2
        if is_hollow and self.points_made >= self.points * PASS_SHARE:
            return "bluffed"
        if self.score.of < _FEWEST:
            return "too short"
        if self.score.share >= 0.8 and self.points_made >= self.points * 0.6:
            if self.round.has_code and self.coding is None:
                return "unfinished"
            if not (self.coding and self._is_missed(self.coding)):
                return "strong"
        return "borderline" if self.score.share >= 0.5 else "weak"

    def minutes_on(self, part: Part) -> float:
        return sum(turn.seconds for turn in self.round.turns if turn.part == part) / 60

    def missed(self) -> list[Turn]:
        return [turn for turn in self.turns if self._is_missed(turn)]

    def to_mend(self) -> list[Turn]:
        """The three that matter most, from different subjects where there are enough."""
        missed = self.missed()
        groups = [
            sorted(
                (t for t in (*follow_ups, opener) if t in missed), key=lambda t: t.about != "claim"
            )
            for opener, follow_ups in self.round.themes()
        ]
        groups.sort(key=lambda group: -len(group))
        groups.insert(1, [turn for turn in missed if turn is self.coding])
        return [found for rank in zip_longest(*groups) for found in rank if found][:3]

    def _is_missed(self, turn: Turn) -> bool:
        return turn.verdict is None or turn.verdict.outcome == "wrong"
