"""Around the editor of a coding task, and pastes in the playground."""

import json

from textual._context import active_app

from bnquiz.bank.variant import draw
from bnquiz.language import tr
from bnquiz.sessions.quiz import Quiz
from bnquiz.tui.ask.quiz_page import QuizPage
from bnquiz.tui.playground import buffers
from bnquiz.tui.playground.bench import Playground


def quiz_of(task):
    return lambda: QuizPage(Quiz([draw(task)], active_app.get().bank, active_app.get().history))


async def test_own_lines_run_with_the_starters_imports_and_are_not_judged(drive, bank, lang):
    async with drive(quiz_of(bank.get("write-rmsnorm"))) as ui:
        ui.app.focused.rewrite(code := "if __name__ == '__main__': print('mine')\nnn.ReLU()")
        await ui.press("ctrl+d")
        await ui.see("mine")
        await ui.until(lambda: "ReLU()" in ui.text and "nn.ReLU" not in ui.text)
        await ui.press("enter")
        assert ui.app.screen.panel.typed == code and not ui.app.history.cards()


async def test_the_result_is_at_the_top_and_submissions_come_back(drive, bank, lang):
    task = bank.get("write-batchnorm")
    tries = [task.solution().replace(" + self.eps", other) for other in ("", " + 1e-5")]
    async with drive(quiz_of(task)) as ui:
        for code in tries:
            ui.app.focused.rewrite(code)
            await ui.press("ctrl+r")
            await ui.until(lambda: ui.app.screen.panel.stage == "answered")
            await ui.until(lambda: tr("✗ Wrong", "✗ 错误") in ui.text.split("\n")[2])
            await ui.press("e")
        assert sum(ui.app.history.activity().values()) == 1
        await ui.press("ctrl+s", "left")
        await ui.see(tr("eps missing", "漏掉了 eps"))
        await ui.press("enter")
        assert ui.app.screen.panel.typed == tries[0]


async def test_a_notebook_opens_as_code_and_is_never_saved_over(drive, tmp_path):
    bar = "for i in range(3): print(f'\\rbar {i}', end='')\nprint()"
    cells = [{"cell_type": "code", "source": code} for code in ("%cd /", bar, "6 * 7")]
    (path := tmp_path / "n.ipynb").write_text(text := json.dumps({"cells": cells}))
    async with drive(lambda: Playground(buffers.of_file(path))) as ui:
        await ui.press("ctrl+r")
        await ui.see("Skipped")
        assert "42" in ui.text and "bar 2" in ui.text and "bar 1" not in ui.text
        await ui.press("ctrl+s", "enter")
        await ui.until(path.with_suffix(".py").exists)
    assert path.read_text() == text


async def test_code_that_is_turned_back_does_not_stand_over_the_last_verdict(drive, bank):
    async with drive(quiz_of(task := bank.get("write-batchnorm"))) as ui:
        ui.app.focused.rewrite(task.solution().replace(" + self.eps", ""))
        await ui.press("ctrl+r")
        await ui.see("✗ Wrong")
        await ui.press("e")
        ui.app.focused.rewrite("class Other: pass")
        await ui.press("ctrl+r")
        await ui.see("defines no class")
        assert "✗ Wrong" not in ui.text
