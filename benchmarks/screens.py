"""The app in a pseudo-terminal: from a launch or a key to the bytes that answer it."""

import os
import sys
from functools import partial
from pathlib import Path

import psutil

from benchmarks.inputs import MINIMAL_APP, SCRIPTS, SNIPPET, script
from benchmarks.peers import TORCH_JUDGE, in_warm_kernel
from benchmarks.timing import BNQUIZ, RUNS, Measure, Screen, Table, command, launch, typical
from bnquiz import settings
from bnquiz.bank.load import Bank
from bnquiz.history.drafts import Draft
from bnquiz.parameters import substitute

Baseline = tuple[str, float]
RUN, RIGHT = "\x12", "\x1b[C"


def launches(table: Table, folder: Path, torch: Baseline, big: Path, long: Path) -> None:
    def ours(shown: str, *words: str, home: Path = folder / "empty") -> Measure:
        return launch([*BNQUIZ, *words], shown, home)

    for home in (folder / "empty", long):
        os.environ["BNQUIZ_HOME"] = str(home)
        settings.save(minutes=30)
    quiz, review = ours("Skip", "quiz"), ours("Turn", "review")
    home_page, today = ours("Today"), ours("Skip", "today")
    for name, measure in {
        "first question": quiz,
        "first question, ten times the bank": ours("Skip", "quiz", f"--questions={big}"),
        "the first launch's setup": ours("Skip", home=folder / "new"),
        "home": home_page,
        "home, ten times the bank": ours("Today", f"--questions={big}"),
        "home, 100,000 attempts": ours("Today", home=long),
        "today's first question": today,
        "today's first question, 100,000 attempts": ours("Skip", "today", home=long),
        "the other chair": ours("Skip", "quiz", "--other-chair"),
        "a bug hunt": ours("Judge", "quiz", "hunt-layer"),
        "first card": review,
        "interview": ours("Start", "interview"),
        "lesson": ours("In 30 seconds", "explain", "momentum"),
        "playground": ours("import", "play"),
    }.items():
        table.row(f"Launch to {name}", typical(measure), torch, 0.5)
    minimal = launch([sys.executable, script(folder, MINIMAL_APP)], "Painted", folder / "empty")
    for name, measure in (("first question", quiz), ("home", home_page), ("today's first", today)):
        table.race(f"Launch to {name}", measure, "a minimal Textual app", minimal, 1.5)
    busy = ours("Turn", "review", home=long)
    table.race("Launch to first card, 100,000 attempts", busy, "none", review, 1.2)


def studying(table: Table, folder: Path, torch: Baseline, big: Path, long: Path) -> None:
    bank, home = Bank(), folder / "used"
    for kind, keys in (("number", "77"), ("choice", "a")):
        found = [
            q for q in bank.askable() if q.kind == kind and getattr(q.spec, "form", "") != "list"
        ]
        verdicts, nexts = [], []
        with Screen([*BNQUIZ, "quiz", *(q.id for q in found[::4][: RUNS + 1])], home) as screen:
            screen.warm()
            for _ in range(RUNS):
                screen.type(keys)
                screen.rest(2)
                verdicts.append(screen.until("Lesson", "\r"))
                nexts.append(screen.after_rest("Skip", "\r"))
        table.row(f"Enter to verdict, {kind}", typical(verdicts.pop), torch, 0.05)
        table.row(f"Next question, {kind}", typical(nexts.pop), torch)

    os.environ["BNQUIZ_HOME"] = str(long)
    settings.save(minutes=settings.MAX_MINUTES)
    with Screen([*BNQUIZ, "today"], long) as screen:
        screen.warm()
        skipped = typical(lambda: screen.after_rest("  ", "\x0e"))  # no word is sure to change
    table.row("Today's next task, 100,000 attempts", skipped, torch)
    with Screen([*BNQUIZ, "quiz", *["group-norm-explained"] * RUNS], home) as screen:
        screen.warm()
        table.row("Words, to their marking, once", screen.after_rest("Tick the", "\r"), torch)
        table.row("Copy for a marker, once", screen.after_rest("Copied", "y"), torch)
        table.row("Marking, to a follow-up, once", screen.after_rest("You said", "1\r"), torch)
    with Screen([*BNQUIZ, "interview"], long) as screen:
        screen.warm()
        table.row("Start a mock, once", screen.after_rest("Pass", "\r"), torch)
        screen.after_rest("Again to end", "\x1b")
        table.row("Its report, once", screen.after_rest("Transcript", "\x1b"), torch)
    with Screen([*BNQUIZ, "review"], long) as screen:
        screen.warm()
        cards = [
            (screen.after_rest("Again", " "), screen.after_rest("Turn", "3")) for _ in range(RUNS)
        ]
    turns, ratings = map(list, zip(*cards, strict=True))
    table.row("Turn a card, 100,000 attempts", typical(turns.pop), torch, 0.05)
    table.row("Rate it, to the next card", typical(ratings.pop), torch)
    with Screen(BNQUIZ, long) as screen:
        screen.warm()

        def opened(words: str, key: str) -> float:
            seconds = screen.after_rest(words, key)
            screen.after_rest("Today", "\x1b")
            return seconds

        for name, words, key in (
            ("progress", "Reset", "s"),
            ("the brief", "Weakest", "b"),
            ("search", "found", "/"),
            ("the lessons", "mechanics", "l"),
        ):
            seconds = typical(partial(opened, words, key))
            table.row(f"Open {name}, 100,000 attempts", seconds, torch)

    for name, words in (("", []), (", ten times the bank", [f"--questions={big}"])):
        with Screen([*BNQUIZ, *words], long) as screen:
            screen.warm()
            screen.after_rest("found", "/")
            first = screen.after_rest("found", "动")
            later = max(screen.after_rest(letter, letter) for letter in "量更新")
        table.row(f"A search's first key{name}, once", first, torch)
        table.row("Its later keys, the slowest of three", later, torch)

    os.environ["BNQUIZ_HOME"] = str(home)
    Draft("task-hunt-training-loop.0").keep(bank.get("hunt-training-loop").solution())
    table.row("Judge `hunt-training-loop`", _judging("hunt-training-loop", home), torch, 0.1)
    Draft("task-write-batchnorm").keep(bank.get("write-batchnorm").solution())
    judged = _judging("write-batchnorm", home)
    table.row("Judge `write-batchnorm`", judged, torch, 0.1)
    table.row(
        "The same", judged, ("torch-judge, warm", in_warm_kernel(TORCH_JUDGE, "All 4", folder))
    )


def _judging(id: str, home: Path) -> float:
    with Screen([*BNQUIZ, "quiz", id], home) as screen:
        screen.warm()

        def judge() -> float:
            seconds = screen.after_rest("Solution", RUN)
            assert "Correct" in screen.text
            screen.after_rest("Judge", "e")
            return seconds

        return typical(judge)


def playing(table: Table, folder: Path) -> None:
    home = folder / "empty"
    for name, source in SCRIPTS.items():
        with Screen([*BNQUIZ, "play", path := script(folder, source)], home) as screen:
            screen.warm()
            ours = typical(lambda: screen.after_rest("✓", RUN))
            assert "ENDED" in screen.text or source != SNIPPET
        fresh = ("`python FILE`", typical(command([sys.executable, path], home)))
        table.row(f"Playground, {name}", ours, fresh, 0.05 if source == SNIPPET else 0)
        if "plot" not in source:
            table.row(
                "The same", ours, ("a warm Jupyter kernel", in_warm_kernel(source, "ENDED", folder))
            )

    with Screen([*BNQUIZ, "play", script(folder, SNIPPET)], home) as screen:
        screen.warm()
        traced = screen.after_rest("finding", "\x15")
    fresh = ("`python FILE`", typical(command([sys.executable, script(folder, SNIPPET)], home)))
    table.row("The trace of a snippet, once", traced, fresh)

    with Screen([*BNQUIZ, "explain", "momentum"], home) as screen:
        screen.warm()
        while "Change" not in screen.text:  # questions come before the first control
            screen.type("\t")
            screen.rest(1)
        turned = typical(lambda: screen.after_rest(" ms", RIGHT))
    demo = str(Bank().get("weights-of-past-batches").script_path)
    table.row(
        "A lesson's control",
        turned,
        ("`python FILE`", typical(command([sys.executable, demo], home))),
        0.05,
    )

    training = substitute(Bank().get("train-cnn").script(), {"epochs": 500})
    with Screen([*BNQUIZ, "play", script(folder, training)], home) as screen:
        screen.warm()
        first_point = screen.until("┤", RUN)  # an axis
        keys = sorted(screen.after_rest(letter, letter) for letter in "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔ")
    table.row("Training, to its first point", first_point, ("the limit", 0.5), 1)
    table.row("A key while training, median", keys[len(keys) // 2], ("the limit", 0.05), 1)
    table.row("The same, worst of 20", keys[-1], ("the limit", 0.05), 1)


def growth(folder: Path, runs: int = 500) -> str:
    with Screen([*BNQUIZ, "play", script(folder, SNIPPET)], folder / "empty") as screen:
        screen.warm()
        app, looks = psutil.Process(screen.process.pid), []
        for count in (50, runs):
            for _ in range(count):
                screen.until("✓", RUN)
                screen.rest(0.03)
            screen.rest(1)
            family = [app, *app.children(recursive=True)]
            megabytes = sum(process.memory_full_info().pss for process in family) / 2**20
            looks.append(f"{len(family)} processes, {app.num_fds()} open files, {megabytes:.0f} MB")
    return f"Before {runs} playground runs: {looks[0]}. After them: {looks[1]}."
