import asyncio
import contextlib
import gc
import io
import os
import sys
import time

import psutil
import pyperclip
import pytest
from click.testing import CliRunner
from rich.cells import cell_len
from rich.console import Console
from textual import events

from bnquiz.bank.load import Bank
from bnquiz.cli import main
from bnquiz.cli.options import KIT
from bnquiz.grading.kinds import kind_of
from bnquiz.history.log import History
from bnquiz.lab.lab import Lab
from bnquiz.language import LANGUAGES, set_language
from bnquiz.tui.app import QuizApp

PATIENCE = 60  # seconds; only a failing test waits this long
posix_only = pytest.mark.skipif(os.name != "posix", reason="POSIX only")

collect_ignore = [] if os.name == "posix" else ["end_to_end/test_terminal.py"]  # it needs a pty

COPIED = []  # stands in for the system's clipboard, for good: a thread may copy after its test
pyperclip.copy = COPIED.append

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process of a test compiles bnquiz anew


def pytest_collection_finish():
    """As in the app and its workers."""
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)  # on a busy machine, more threads only wait for each other
    gc.freeze()  # or a tenth of the time goes on looking for garbage among the imports
    gc.set_threshold(30_000, 20, 20)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BNQUIZ_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    set_language("en")
    return tmp_path / "home"


@pytest.fixture(params=LANGUAGES)
def lang(request):
    set_language(request.param)
    return request.param


@pytest.fixture(scope="session")
def bank():
    return Bank()


@pytest.fixture(scope="session")
def lab():
    with Lab(preload=KIT) as lab:
        lab.start().result()
        yield lab


@pytest.fixture
def cli():
    """cli("list", "--json") runs a command in this process."""
    return lambda *args: CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


class Driver:
    """A Pilot that reads the screen as the learner sees it."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        """As a burst. Pilot's own would idle for 40 ms after each key."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            await self.app.on_event(events.Key("space" if key == " " else key, character))
        taken = asyncio.ensure_future(self.app.typed.join())
        await self.until(lambda: taken.done() or self.app.return_code is not None)
        taken.cancel()
        await self.pilot.pause(0)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def see(self, words):
        await self.until(lambda: words in self.text)

    async def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        await self.pilot.pause(0)
        while not holds():
            assert time.monotonic() < deadline, f"gave up waiting on this screen:\n{self.text}"
            await asyncio.sleep(0.01)

    async def place_of(self, words):
        await self.see(words)
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if words in line)
        return cell_len(line[: line.index(words)]), y

    async def click_on(self, words):
        await self.pilot.click(offset=await self.place_of(words))

    async def drag(self, first, last):
        start, (x, y) = await self.place_of(first), await self.place_of(last)
        end = (x + cell_len(last) - 1, y)
        await self.pilot.mouse_down(offset=start)
        await self.pilot.hover(offset=end)
        await self.pilot.mouse_up(offset=end)


@pytest.fixture
def drive(bank, lab):
    """async with drive(Home) as ui: await ui.press("q"); await ui.see("Correct")"""

    @contextlib.asynccontextmanager
    async def drive(first_page, size=(80, 24), *, bank=bank, lab=lab, history=None):
        with contextlib.closing(history or History()) as history:
            async with QuizApp(first_page, bank, lab, history).run_test(size=size) as pilot:
                await pilot.pause()
                yield Driver(pilot)

    return drive


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


@pytest.fixture
def alter_worker(tmp_path, monkeypatch):
    """Run this code at the start of every worker that is launched from now on."""

    def alter(code):
        (site := tmp_path / "site").mkdir()
        (site / "sitecustomize.py").write_text(code)
        monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)

    return alter


def as_text(view, width):
    console = Console(width=width, file=io.StringIO())
    console.print(view)
    return console.file.getvalue()


def first(bank, kind, **fields):
    """The bank's first question of this kind whose spec has these fields."""
    return next(
        q
        for q in bank.questions
        if q.kind == kind and all(getattr(q.spec, name) == value for name, value in fields.items())
    )


def job_for(variant):
    return kind_of(variant).job()


def measured_key(variant, result):
    return kind_of(variant).expected(result)


def grade(variant, text, result):
    return kind_of(variant).grade(text, result)


def right_answer(lab, variant):
    """What torch measures, as it would be typed."""
    return kind_of(variant).key(lab.run(job_for(variant))).value


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
