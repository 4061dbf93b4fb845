import json
import os
import re
import signal
import subprocess
import sys

import pytest
from conftest import PATIENCE, first, posix_only
from rich.cells import cell_len

from bnquiz import settings
from bnquiz.cli import main, saves

ID = "running-mean-one-step"
BNQUIZ = [sys.executable, "-m", "bnquiz"]


def hear_ctrl_c():
    """A shell's background job, as the tests may be, starts with it ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def strict(text):
    return json.loads(text, parse_constant=lambda name: pytest.fail(f"bare {name}"))


def test_list_searches_both_languages(cli):
    for words in ("running_mean one batch", "一个 batch 之后"):
        rows = strict(cli("list", *words.split(), "--topic", "momentum", "--json").stdout)
        row = next(row for row in rows if row["id"] == ID)
        assert row.keys() == {"id", "topic", "kind", "level", "title"}
    assert ID in cli("list").stdout


def test_show_answer_and_run_agree_on_a_seed(cli):
    shown = strict(cli("show", ID, "--seed", 4, "--json").stdout)
    params = shown["params"]
    key = params["momentum"] * sum(params["batch"]) / 2
    ran = strict(cli("run", ID, "--seed", 4, "--json").stdout)
    assert ran["ok"] and ran["values"]["running_mean"] == pytest.approx(key)
    assert cli("answer", ID, key, "--seed", 4).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "code", "verdict", "mistake", "attempts"),
    [
        (["-1.5", "--set", "momentum=0.5", "--set", "batch=[-2, -4]"], 0, "correct", None, 1),
        (["9"], 1, "wrong", "momentum-flipped", 1),
        (["[/x]"], 2, "invalid", None, 0),
        (["1", "--set", "nothing=1"], 2, "invalid", None, 0),
        (["1", "--jsno"], 2, "invalid", None, 0),
    ],
)
def test_answer(cli, arguments, code, verdict, mistake, attempts):
    answered = cli("answer", ID, *arguments, "--json")
    printed = strict(answered.stdout)
    assert (answered.exit_code, printed["verdict"], printed["mistake"]) == (code, verdict, mistake)
    assert {"expected", "explanation", "device"} <= printed.keys()
    assert strict(cli("stats", "--json").stdout)["attempts"] == attempts


def test_an_altered_batchnorm_changes_the_measurement_and_settles_nothing(cli, alter_worker):
    alter_worker(
        "import torch.nn.functional as F\n"
        "real = F.batch_norm\n"
        "F.batch_norm = lambda *args: real(*args[:6], 1 - args[6], args[7])"
    )
    answered = cli("answer", ID, "1", "--json")
    printed = strict(answered.stdout)
    assert (answered.exit_code, printed["verdict"]) == (3, "inconclusive")
    assert printed["expected"] == pytest.approx(9)
    assert strict(cli("stats", "--json").stdout)["due"] == 0


def test_an_open_question_is_self_marked(cli, bank):
    question = first(bank, "open")
    assert cli("answer", question.id, "my words").exit_code == 3
    every = ",".join(str(n + 1) for n in range(len(question.spec.points)))
    assert "self-marked" in cli("answer", question.id, "--points", every).stdout
    assert cli("answer", question.id, "--points", "9").exit_code == 2


def test_unreadable_code_gives_nothing_away(cli):
    answered = cli("answer", "write-batchnorm", "class (")
    assert answered.exit_code == 2 and "line 1" in answered.stdout.lower()
    assert "biased" not in answered.stdout


@posix_only
def test_watch_judges_every_save_and_records_each_attempt_once(cli, bank, tmp_path):
    task, file = bank.get("write-batchnorm"), tmp_path / "my answer.py"
    helper, imports = tmp_path / "solution.py", "from solution import BatchNorm\n"
    file.write_text(task.starter(), "utf-8")
    helper.write_text(task.starter(), "utf-8")
    command = [*BNQUIZ, "answer", task.id, "--file", file, "--watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, preexec_fn=hear_ctrl_c) as watcher:
        try:
            assert strict(watcher.stdout.readline())["verdict"] == "invalid"
            for path, text, verdict in [
                (file, imports, "wrong"),
                (file, imports + "\n", "wrong"),
                (helper, "class (", "invalid"),
                (helper, task.solution(), "correct"),
            ]:
                path.write_text(text, "utf-8-sig", newline="\r\n")
                assert strict(watcher.stdout.readline())["verdict"] == verdict
        finally:
            watcher.send_signal(signal.SIGINT)
    assert watcher.returncode == 130
    assert strict(cli("stats", "--json").stdout)["attempts"] == 2


def test_only_imported_modules_are_watched(tmp_path):
    (tmp_path / "b").mkdir()
    for name, text in {"a": "from b.c import x", "b/c": "import a", "other": "x = 1"}.items():
        (tmp_path / f"{name}.py").write_text(text)
    source = "import os, a as other"
    save = next(saves.saves(tmp_path / "mine.py", lambda _: source))
    assert save == (source, "from b.c import x", "import a")


@pytest.mark.parametrize("starter", [True, False], ids=["starter", "empty"])
def test_code_that_was_not_begun_is_not_recorded(cli, bank, tmp_path, starter):
    task, file = bank.get("repair-batchnorm"), tmp_path / "mine.py"
    file.write_text(task.starter().replace("\n", " \n") * starter, "utf-8-sig", newline="\r\n")
    answered = cli("answer", task.id, "--file", file)
    assert answered.exit_code == 2 and "still the starter" in answered.stdout
    assert strict(cli("stats", "--json").stdout)["attempts"] == 0


def notebook(path, *code):
    cells = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in code]
    cells.append({"cell_type": "markdown", "source": "Not Python."})
    path.write_text(json.dumps({"cells": cells, "metadata": None}))
    return path


def test_a_notebook_is_judged_with_its_own_path(cli, bank, tmp_path):
    task, file = bank.get("write-batchnorm"), tmp_path / "mine.ipynb"
    notebook(file, "!pip install torch", task.solution(), f"assert __file__ == {str(file)!r}")
    assert cli("answer", task.id, "--file", file).exit_code == 0


def test_a_notebook_runs_without_its_magics(cli, tmp_path):
    file = notebook(
        tmp_path / "mine.ipynb",
        "%matplotlib inline\n!echo don't \\\n  go on\nfiles = !ls\nprint?",
        "%%bash\necho no",
        "%%time\nx = (7\n% 4)\nif x:\n    !ls\n%time y = '''\n!kept'''",
        "display(x, y)",
    )
    assert cli("run", file).stdout == "3 \n!kept\n"
    assert "    def (\n" in cli("run", notebook(file, "def (")).stderr


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", '{"cells": [{"cell_type": "code", "source": 1}]}']
)
def test_a_malformed_notebook_is_a_clear_error(cli, tmp_path, text):
    (file := tmp_path / "mine.ipynb").write_text(text)
    failed = cli("answer", "write-batchnorm", "--file", file)
    assert failed.exit_code == 2 and "not a readable notebook" in failed.stderr


def test_a_coding_line_is_honoured(cli, bank, tmp_path):
    task, file = bank.get("write-batchnorm"), tmp_path / "mine.py"
    file.write_text(f"# coding: gbk\n均值 = 1; print('方差', 均值)\n{task.solution()}", "gbk")
    assert cli("run", file, "--set", "均值=2").stdout == "方差 2\n"
    assert cli("answer", task.id, "--file", file).exit_code == 0


def test_own_code_behaves_as_under_python(tmp_path):
    (tmp_path / "helper.py").write_text("word = '批'", "utf-8")
    script = tmp_path / "我的 script.py"
    script.write_text(
        "import atexit, dataclasses, pickle, sys, threading, helper\n"
        "device = 'mine'\n"
        "@dataclasses.dataclass\n"
        "class Point: x: int\n"
        "print(__name__, __file__, sys.argv, device, pickle.loads(pickle.dumps(Point(1))))\n"
        "print(helper.word, 'torch' in sys.modules)\n"
        "threading.Timer(0.1, print, ['late']).start(); atexit.register(print, 'last')\n"
        "helper.log = open(__file__ + '.log', 'w'); helper.log.write('kept')\n"
        "unflushed = open(1, 'w', closefd=False); unflushed.write('very last')\n"
    )
    ours = subprocess.run(
        [*BNQUIZ, "run", script.name], cwd=tmp_path, capture_output=True, check=True
    )
    assert script.with_suffix(".py.log").read_text() == "kept"
    plain = subprocess.check_output([sys.executable, "-X", "utf8", script.name], cwd=tmp_path)
    assert ours.stdout.splitlines() == plain.splitlines()


def test_a_failed_run_still_prints_strict_json():
    source = b"nan = float('nan')\nprint('so far')\n1 / 0"
    ran = subprocess.run([*BNQUIZ, "run", "-", "--json"], input=source, capture_output=True)
    printed = strict(ran.stdout)
    assert (ran.returncode, printed["ok"], printed["stdout"]) == (1, False, "so far\n")
    assert printed["values"] == {"nan": "nan"} and "line 3" in printed["error"]


def test_escape_codes_never_reach_the_terminal(cli, tmp_path):
    (script := tmp_path / "x.py").write_text(r"print('a\x1b[2J\x1b]0;title\x07b\x1bc\x9b')")
    printed = cli("run", script).stdout
    assert printed.startswith("ab") and not {"\x1b", "\x07", "\x9b"} & set(printed)


def test_a_closed_pipe_ends_a_run_quietly(tmp_path):
    (script := tmp_path / "x.py").write_text("import time\nwhile True: print(1); time.sleep(0.01)")
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*BNQUIZ, "run", script], **pipes) as run:
        run.stdout.readline()
        run.stdout.close()
        run.wait(PATIENCE / 2)
        assert run.stderr.read() == b""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["show", "running-mean-one-stop"], ID),
        (["list", "--topic", "moment"], "momentum"),
        (["run", "missing.py"], "missing.py"),
        (["run", ID, "--device", "cuda:99"], "--device cpu"),
        (["run", ID, "--set", "momentum"], "NAME=VALUE"),
        (["quiz", ID, "--set", "moment=1"], "momentum"),
        (["interview", "--minutes", "nan"], "not a number"),
        (["run", ID, "--set", "device=cuda:99"], "--device cpu"),
        (["quiz"], "bnquiz answer"),
        (["interview"], "needs a terminal"),
        ([], "bnquiz list"),
    ],
)
def test_errors_say_what_to_do(cli, arguments, words):
    failed = cli(*arguments)
    assert failed.exit_code == 2 and words in failed.stderr


def test_language_is_the_option_then_the_saved_choice_then_the_locale(cli, monkeypatch):
    def is_chinese(*arguments):
        return "多少" in cli("show", ID, *arguments).stdout

    assert not is_chinese()
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert is_chinese()
    settings.save(language="en")
    assert not is_chinese() and is_chinese("--lang", "zh")


@pytest.mark.parametrize("encoding", ["ascii", "gbk", "latin-1"])
def test_a_locale_that_is_not_utf8(encoding):
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": encoding}
    answered = subprocess.run([*BNQUIZ, "answer", ID, "9"], env=env, capture_output=True)
    assert (answered.returncode, answered.stderr) == (1, b"") and b"Wrong" in answered.stdout


@pytest.mark.parametrize(
    ("typed", "offered"), [("show running-mean-o", ID), ("quiz --topic mom", "momentum")]
)
def test_shell_completion(typed, offered):
    env = {"COMP_WORDS": f"bnquiz {typed}", "COMP_CWORD": str(len(typed.split()))}
    env["_BNQUIZ_COMPLETE"] = "bash_complete"
    assert f"plain,{offered}\n" in subprocess.check_output(BNQUIZ, env=os.environ | env, text=True)


def test_a_script_of_the_bank_prints_in_chinese_too(cli):
    english, chinese = (
        cli("run", "what-eval-changes", "--lang", lang).stdout for lang in ("en", "zh")
    )
    assert "eval maps" in english and "maps" not in chinese and "输出" in chinese
    assert english.count("\n") == chinese.count("\n")


@pytest.mark.parametrize("command", ["", *main.commands])
def test_help_is_in_either_language(cli, command):
    start = command.split()
    for args in (["--lang", "zh", *start, "--help"], [*start, "-h", "--lang=zh"]):
        text = cli(*args).stdout
        assert text.startswith("用法：") and not re.search(r"\b(the|a|of|Show|Options)\b", text)
        assert max(map(cell_len, text.split("\n"))) <= 80
    assert "Show this message" in cli(*start, "--help").stdout
    settings.save(language="zh")
    assert "显示这份帮助" in cli(*start, "--help").stdout
