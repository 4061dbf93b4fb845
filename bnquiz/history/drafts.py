"""What is being typed, kept as plain files in the data folder."""

import os
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from bnquiz.bank.question import Question
from bnquiz.files import home, read_text, saving, stamp, write_private
from bnquiz.history.card import day_of
from bnquiz.history.log import History


class Draft:
    """It never overwrites or deletes text that another window wrote: it writes a copy instead."""

    def __init__(self, name: str, suffix: str = ".py") -> None:
        self._own = self.path = home() / "drafts" / f"{name}{suffix}"
        self._opened: str | None = None
        self._opened_at = 0
        self._written: str | None = None

    def load(self) -> str | None:
        """The newest of the draft and its copies. The others are set aside."""
        self._gather()
        self._opened = self._written = _text(self.path)
        self._opened_at = _changed_at(self.path)
        return self._opened

    def keep(self, text: str | None) -> bool:
        """None deletes it. True if it found another window's text, and turned to a copy."""
        if clashed := _text(self.path) not in (None, self._written):
            self.path = self.new_copy()
        with saving(self.path):
            if text is None or (self.path != self._own and text == self._opened):
                self.path.unlink(missing_ok=True)
            else:
                write_private(self.path, text)
                if text == self._opened:  # an edit that was taken back must not outrank a copy
                    os.utime(self.path, ns=(self._opened_at, self._opened_at))
        self._written = text
        return clashed

    def new_copy(self) -> Path:
        return self._own.with_stem(f"{self._own.stem}@+{stamp()}")

    def set_aside(self) -> None:
        """The next to open this name starts afresh. Later edits go to what was set aside."""
        self.path = self._own = self._move_aside(self.path)

    def changed(self) -> datetime | None:
        self._gather()
        at = _changed_at(self.path)
        return datetime.fromtimestamp(at / 1e9).astimezone() if at else None

    def _gather(self) -> None:
        folder, start = self._own.parent, f"{self._own.stem}@+"
        with suppress(OSError):  # there may be no folder yet
            copies = [path for path in folder.iterdir() if path.name.startswith(start)]
            *older, newest = sorted([self._own, *copies], key=_changed_at)
            for path in older:
                self._move_aside(path)
            newest.rename(self._own)

    def _move_aside(self, path: Path) -> Path:
        aside = self._own.with_stem(f"{self._own.stem}@{stamp()}")
        with saving(path), suppress(FileNotFoundError):
            path.rename(aside)
        return aside


def of_answer(question: Question, history: History, seed: int | None = None) -> Draft:
    """Code that has passed, or is from before the day that the task fell due, tests no recall."""
    if not question.is_coding:
        return Draft(f"words-{question.id}", ".txt")
    if question.faults:  # each seed is another program
        return Draft(f"task-{question.id}.{seed or 0}")
    name, now = f"task-{question.id}", history.now()
    if (changed := Draft(name).changed()) and (card := history.cards().get(question.id)):
        passed, due = history.last_passed(question.id), card.due(now)
        if (passed and changed <= passed) or (due and due <= now and day_of(changed) < day_of(now)):
            Draft(name).set_aside()
    return Draft(name)


def unfinished_seed(hunt: Question) -> int | None:
    """Of the latest program that was edited and has not passed."""
    found = (re.fullmatch(rf"task-{re.escape(hunt.id)}\.(-?\d+)", name) for name in newest_first())
    return next((int(match[1]) for match in found if match), None)


def newest_first() -> dict[str, float]:
    """The name of each draft of code, and when it was last changed."""
    times = {}
    with suppress(OSError):
        for path in (home() / "drafts").glob("*.py"):
            times[path.stem] = path.stat().st_mtime
    return dict(sorted(times.items(), key=lambda item: -item[1]))


def text_of(name: str) -> str:
    return read_text(Draft(name).path)


def _text(path: Path) -> str | None:
    return read_text(path) if _changed_at(path) else None


def _changed_at(path: Path) -> int:
    """0 if there is no such file."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
