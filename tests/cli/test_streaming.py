import os
import subprocess
import sys

import pyte
import pytest
from conftest import posix_only

SCRIPT = """\
import os, sys, time
from bnquiz.kit import plot
print("before", end="")
for x in range(1, 6):
    plot.point("Curve", x, {"loss": x})
    plot.progress("Work", x, 5)
    print("step", x)
while sys.argv[0].endswith("wait.py") and not os.path.exists("go"):
    time.sleep(0.02)
plot.bars("Bars", {"a": 1})
print("after")
"""


@pytest.fixture
def run(cli, tmp_path):
    def run(source):
        (path := tmp_path / "script.py").write_text(source)
        return cli("run", path)

    return run


def test_piped_each_figure_comes_once_and_in_order(run):
    out = run(SCRIPT).stdout
    places = [out.index(words) for words in ("before\nCurve", "loss: 5", "step 1", "Bars", "after")]
    assert places == sorted(places)
    assert out.count("Curve") == 1 and "\x1b" not in out and "Work" not in out


def test_figures_survive_an_error(run):
    result = run(SCRIPT + "1 / 0")
    assert result.exit_code == 1
    assert "loss: 5" in result.stdout and "ZeroDivisionError" in result.stderr


def test_escape_codes_split_across_writes_are_dropped(run):
    source = r"""
for character in "a\x1b[31mb\x1b]0;title\x07c\r\nd\x1b":
    print(character, end="", flush=True)
"""
    assert run(source).stdout == "abc\nd\ufffd"


def test_a_pipe_carries_any_character_both_ways():
    command, source = [sys.executable, "-m", "bnquiz", "run", "-"], "print('γ − 均值')"
    assert subprocess.check_output(command, input=source, encoding="utf-8") == "γ − 均值\n"


def test_an_ascii_terminal_gets_ascii_figures(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "bnquiz", "run", tmp_path / "script.py"]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"o loss: 5" in out and b"?" not in out


@posix_only
def test_a_terminal_sees_the_figure_during_the_run_and_once_at_the_end(tmp_path):
    (tmp_path / "wait.py").write_text(SCRIPT)
    ours, theirs = os.openpty()
    screen = pyte.Screen(80, 50)
    stream = pyte.ByteStream(screen)
    env = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "50"}
    command = [sys.executable, "-m", "bnquiz", "run", "wait.py"]

    def read_until(words):
        while words not in (text := "\n".join(screen.display)):
            stream.feed(os.read(ours, 65_536))
        return text

    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=theirs, stderr=theirs):
        os.close(theirs)
        read_until("loss: 5")
        (tmp_path / "go").touch()
        while True:
            try:
                data = os.read(ours, 65_536)
            except OSError:  # how Linux tells that the other end has closed
                break
            if not data:
                break
            stream.feed(data)
    os.close(ours)
    text = read_until("after")
    assert [text.count(words) for words in ("before", "Curve", "step 5", "Bars")] == [1] * 4
    assert not screen.cursor.hidden


BAR = r"""
import sys
for step in range(3):
    print(f"\rbar {step}", end="", file=sys.stderr, flush=True)
print("\x1b[A" * 5, file=sys.stderr) if sys.argv[0].endswith("up.py") else print(file=sys.stderr)
"""


def test_piped_a_bar_leaves_its_last_state(run):
    assert run(BAR).stderr == "bar 2\n"


@posix_only
def test_in_a_terminal_a_bar_redraws_and_stays_below_the_prompt(tmp_path):
    (tmp_path / "up.py").write_text(BAR)
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "bnquiz", "run", "up.py"]
    subprocess.run(command, cwd=tmp_path, stdout=theirs, stderr=theirs, check=True)
    assert os.read(ours, 65_536) == b"\rbar 0\rbar 1\rbar 2\r\n"
    os.close(ours), os.close(theirs)


@posix_only
def test_text_begins_at_the_margin_after_a_bar_clears_its_line(tmp_path):
    from tests.terminal import Terminal

    source = r"import sys; print('50%|##\r      \r', end='', file=sys.stderr); print('epoch 1')"
    (tmp_path / "bar.py").write_text(source)
    with Terminal([sys.executable, "-m", "bnquiz", "run", tmp_path / "bar.py"]) as terminal:
        terminal.see("epoch 1")
        assert terminal.text.startswith("epoch 1")
