"""The real program in a real pseudo-terminal."""

import json
import os
import re
import sys
from itertools import count

import psutil
import pytest
from conftest import first, is_gone, right_answer, wait_until
from terminal import Terminal

from bnquiz.bank.variant import draw
from bnquiz.language import tr

QUIZ = [sys.executable, "-m", "bnquiz", "quiz"]
LEAVES_THE_APP_SCREEN = b"\x1b[?1049l"


def test_a_whole_quiz(bank, lab, cli):
    number, choice = bank.get("running-mean-one-step"), first(bank, "choice", several=False)
    ids = [number.id, "running-var-one-step", choice.id, first(bank, "open").id]
    with Terminal([*QUIZ, *ids, "--seed", "3"]) as terminal:
        for heading, keys, verdict in [
            ("1 of 4", right_answer(lab, draw(number, 3)), "Correct"),
            ("2 of 4", "－１", "Wrong"),
            ("3 of 4", right_answer(lab, draw(choice, 3)), "Correct"),
            ("4 of 4", "words", "Mark yourself"),
        ]:
            terminal.see(heading)
            terminal.type(f"{keys}\r")
            terminal.see(verdict)
            terminal.type("\r")
        terminal.see("follow-up")
        terminal.type("\x1b")
        terminal.see("Checked by torch: 2 of 3 right")
        terminal.see("Retry 2 missed")
        terminal.type("q")
        assert terminal.wait() == 0 and LEAVES_THE_APP_SCREEN in terminal.raw
    assert json.loads(cli("stats", "--json").stdout)["attempts"] == 4


@pytest.mark.parametrize("ending", ["ctrl+c", "closed terminal", "kill -9"])
def test_any_ending_keeps_the_answer_and_leaves_no_process(cli, ending):
    with Terminal([*QUIZ, "running-mean-one-step", "--lang", "zh"]) as terminal:
        terminal.see("是多少")
        terminal.type("-1\r")
        terminal.see("错误")
        family = psutil.Process(terminal.process.pid).children(recursive=True)
        if ending == "ctrl+c":
            terminal.type("\x03\x03")
            assert terminal.wait() == 0 and LEAVES_THE_APP_SCREEN in terminal.raw
        else:
            terminal.hang_up() if ending == "closed terminal" else terminal.process.kill()
            terminal.wait()
    assert family
    wait_until(lambda: all(is_gone(process.pid) for process in family))
    assert json.loads(cli("stats", "--json").stdout)["attempts"] == 1
    assert "用法" in cli("--help").stdout  # the app remembered --lang


def test_no_color_and_the_c_locale():
    env = os.environ | {"NO_COLOR": "1", "LC_ALL": "C", "COLORTERM": "truecolor"}
    with Terminal([*QUIZ, "running-mean-one-step"], env=env) as terminal:
        terminal.see("running_mean")
        terminal.type("-1\r")
        terminal.see("✗ Wrong")
    assert all(r == g == b for r, g, b in re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", terminal.raw))


@pytest.mark.parametrize("command", [["interview"], ["quiz", "why-scale-and-shift"]])
def test_words_outlive_a_closed_terminal(command):
    with Terminal([*QUIZ[:-1], *command]) as terminal:
        if command == ["interview"]:
            terminal.see("The clock starts")
            terminal.type("\r")
        terminal.see("then mark yourself")
        terminal.type("my words\x03")
        terminal.see("again to quit")
        terminal.hang_up()
        terminal.wait()
    with Terminal([*QUIZ[:-1], *command]) as terminal:
        if command == ["interview"]:
            terminal.see("Resume")
            terminal.type("\r")
        terminal.see("my words")


def test_a_whole_mock_interview(bank, lang, home):
    """By a bluffer, who ticks every point and guesses."""
    with Terminal(
        [*QUIZ[:-1], "interview", "--minutes", "10", "--seed", "4", "--lang", lang]
    ) as terminal:
        terminal.see(tr("The clock starts", "按回车后开始计时"))
        terminal.type("\r")
        for number in count(1):
            terminal.see_any(
                tr(f"question {number} ", f"第 {number} 题"), tr("Interview report", "面试报告")
            )
            terminal.settle()
            terminal.see_any("^n", tr("Transcript", "完整记录"))
            if "^n" not in terminal.text:
                break
            if tr("aim for", "目标") in terminal.text:
                terminal.type("it just works\r12345678\r")
            elif tr("Hand in", "交卷") in terminal.text:
                terminal.type("\x12")
                terminal.see(tr("Nothing is handed in yet", "还没有交卷"))
                terminal.type("\x0e")
            else:  # a guess that cannot be read is passed
                terminal.type("a\r" if " A " in terminal.text else "7777\r")
                terminal.see_any(tr(f"question {number + 1} ", f"第 {number + 1} 题"), "! ")
                terminal.type("\x0e" * ("! " in terminal.text))
        terminal.see(tr("That would read as bluffing", "不懂装懂"))
        assert tr("Coding: not passed", "编程题：未通过") in terminal.text and number > 8
