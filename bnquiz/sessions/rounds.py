"""Mock interviews on the disk: a file for each, written again at every change."""

import json
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bnquiz.bank.load import Bank
from bnquiz.bank.variant import draw
from bnquiz.files import home, replacing_private, saving, stamp
from bnquiz.history.log import History
from bnquiz.language import Problem
from bnquiz.sessions.interview import Round, Turn


class Score(Struct, frozen=True):
    """What torch graded in one round. A question that was passed counts as missed."""

    started: datetime
    minutes: float  # spent
    right: int
    of: int

    @property
    def share(self) -> float:
        return self.right / (self.of or 1)


class _Saved(Struct):
    score: Score
    minutes: float
    seed: int | None
    aim: str | None
    is_over: bool
    turns: list[dict[str, Any]]


def counted_turns(round: Round) -> list[Turn]:
    """Without an inconclusive run, or a question that the end of the round cut short."""
    *earlier, last = round.turns
    was_tried = last.verdict or (last.part == "coding" and last.seconds > 120)
    return [t for t in earlier + [last] * bool(was_tried) if t.verdict is None or t.verdict.counts]


def score_of(round: Round) -> Score:
    """Words that were passed lose the two follow-ups that they would have had."""
    turns = counted_turns(round)
    live = [turn for turn in turns if turn.part != "explaining"]
    right = sum(turn.verdict is not None and turn.verdict.outcome == "correct" for turn in live)
    passed = sum(turn.part == "explaining" and turn.verdict is None for turn in turns)
    return Score(
        round.started, round.time_spent() / timedelta(minutes=1), right, len(live) + 2 * passed
    )


class RoundFile:
    def __init__(self, round: Round, path: Path | None = None) -> None:
        self.round, self._path = round, path or _new_path()

    def save(self) -> None:
        """A round in which nothing was typed or answered leaves no file."""
        round = self.round
        if self._path.exists() or any(t.typed or t.verdict or t.to_mark for t in round.turns):
            turns = [_flattened(turn) for turn in round.turns]
            saved = _Saved(
                score_of(round), round.minutes, round.seed, round.aim, round.is_over, turns
            )
            with replacing_private(self._path) as file:  # json keeps NaN, and msgspec does not
                text = json.dumps(msgspec.to_builtins(saved), ensure_ascii=False)
                file.write(text.encode(errors="replace"))

    def take_over(self) -> None:
        """Under a new name, in case the round is still open in another window."""
        self._move_to(_new_path())

    def close(self) -> None:
        """Its report has been seen, so it is no longer on offer."""
        self.save()
        self._move_to(self._path.with_name(self._path.name.removeprefix("open-")))

    def _move_to(self, path: Path) -> None:
        with saving(path), suppress(FileNotFoundError):
            self._path.rename(path)
        self._path = path


def unfinished(bank: Bank, history: History) -> RoundFile | None:
    """The latest round whose report was never seen."""
    path = max((home() / "rounds").glob("open-*.json"), default=None)
    return RoundFile(load_round(path, bank, history), path) if path else None


def load_round(path: Path, bank: Bank, history: History) -> Round:
    try:
        saved = _read(path)
        turns = [_turn(bank, fields) for fields in saved.turns]
    except (OSError, ValueError, KeyError, Problem) as error:
        raise Problem(
            f"Cannot open the interview in {path}, which is left as it is: {error}",
            f"无法打开 {path} 里的模拟面试，文件未作改动：{error}",
        ) from error
    round = Round(bank, history, saved.minutes, saved.seed, saved.aim, turns)
    round.started, round.is_over = saved.score.started, saved.is_over
    return round


def past_rounds(most: int) -> dict[Path, Score]:
    """The latest that came to a report, oldest first."""
    found = {}
    for path in sorted((home() / "rounds").glob("[0-9a-f]*.json"))[-most:]:
        with suppress(OSError, ValueError):
            found[path] = _read(path).score
    return dict(sorted(found.items(), key=lambda item: item[1].started))


def latest_scores() -> list[Score]:
    return [score for score in past_rounds(5).values() if score.of]


def _read(path: Path) -> _Saved:
    return msgspec.convert(json.loads(path.read_bytes()), _Saved)


def _new_path() -> Path:
    return home() / "rounds" / f"open-{stamp()}.json"


def _flattened(turn: Turn) -> dict[str, Any]:
    """A variant is drawn again from its question and seed."""
    verdict = turn.verdict and msgspec.to_builtins(replace(turn.verdict, variant=None))
    fields = msgspec.to_builtins(replace(turn, variant=None, verdict=None)) | {"verdict": verdict}
    return dict(fields, question=turn.variant.question.id, seed=turn.variant.seed)


def _turn(bank: Bank, fields: dict[str, Any]) -> Turn:
    drawn = {"variant": draw(bank.get(fields["question"]), fields["seed"])}
    verdict = fields["verdict"] and fields["verdict"] | drawn
    return msgspec.convert(fields | drawn | {"verdict": verdict}, Turn)
