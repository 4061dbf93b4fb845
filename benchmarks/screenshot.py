"""Takes the READMEs' pictures from the running app: python -m benchmarks.screenshot"""

import asyncio
import re
import tempfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from textual.pilot import Pilot

from bnquiz.bank.load import Bank
from bnquiz.bank.variant import draw
from bnquiz.history.log import History
from bnquiz.lab.lab import Lab
from bnquiz.language import set_language
from bnquiz.sessions.quiz import Quiz
from bnquiz.tui.app import QuizApp
from bnquiz.tui.ask.quiz_page import QuizPage
from bnquiz.tui.home.menu import Home
from tests.learner import START, Clock
from tests.simulation import simulate

DAYS_STUDIED = 4  # of a rusty learner's seven


async def shoot(pilot: Pilot, awaited: str, name: str) -> None:
    async with asyncio.timeout(60):
        while awaited not in pilot.app.export_screenshot():
            await pilot.pause(0.1)
    await pilot.pause(0.5)
    svg = pilot.app.export_screenshot(simplify=True)
    svg = re.sub(r"@font-face {.*?}", "", svg, flags=re.DOTALL)  # an image cannot fetch fonts
    # Rich gives each character one cell, which would crush Chinese.
    svg = re.sub(r' textLength="[\d.]+"(?=[^<]*[一-鿿])', "", svg)
    Path("docs", name).write_text(svg, "utf-8")


async def take(bank: Bank, lab: Lab, history: History) -> None:
    for language, name in (("zh", "home.zh.svg"), ("en", "home.svg")):
        set_language(language)
        async with QuizApp(Home, bank, lab, history).run_test(size=(112, 31)) as pilot:
            await shoot(pilot, "cpu", name)
    variants = [draw(bank.get("running-mean-one-step")), *map(draw, bank.askable()[:9])]
    app = QuizApp(lambda: QuizPage(Quiz(variants, bank, history)), bank, lab, history)
    async with app.run_test(size=(160, 24)) as pilot:
        await pilot.press("9", "enter")
        await shoot(pilot, "Wrong", "verdict.svg")


with tempfile.TemporaryDirectory() as home:
    bank = Bank()
    simulate(bank, home, "rusty", 7, 30, seed=0, away=range(DAYS_STUDIED + 1, 8))
    with Lab() as lab, closing(History(Clock(START + timedelta(DAYS_STUDIED)))) as history:
        asyncio.run(take(bank, lab, history))
