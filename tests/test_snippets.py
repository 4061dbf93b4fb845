import ast
import json
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bnquiz.lab.events import Job
from bnquiz.snippets import read, read_code
from bnquiz.text import redrawn

CODE = "import math\nfor i in range(2):\n    x = math.sqrt(i)\nprint(x)\n"
SESSION = (
    ">>> import math\n>>> for i in range(2):\n...     x = math.sqrt(i)\n...\n>>> print(x)\n1.0"
)
IPYTHON = "In [1]: import math\n\nIn [2]: for i in range(2):\n   ...:     x = math.sqrt(i)\n   ...: \nIn [3]: print(x)\nOut[3]: 1.0"  # noqa: E501
WAYS = {
    "spaces": lambda code: code.replace(" ", "\xa0"),
    "indent": lambda code: indent(code, "    "),
    "tab": lambda code: indent(code, "\t"),
    "fence": lambda code: f"```python\n{code}\n```",
    "prose": lambda code: (
        f"Here's how:\n\n```bash\nls -l\n```\n~~~py\n{code}\n~~~\nIt prints:\n```\n1\n```"
    ),
    "list": lambda code: "1. Run this:\n" + indent(f"```\n{code}\n```", "   "),
    "closing fence": lambda code: f"{code}\n```\n",
    "quotation": lambda code: indent(f"Try:\n```py\n{code}\n```", "> ", lambda _: True),
    "line numbers": lambda code: "\n".join(
        f"{n:2} {line}" for n, line in enumerate(code.split("\n"), 8)
    ),
    "windows": lambda code: "\ufeff" + indent(code, " ").replace("\n", "\r\n"),
}


@pytest.mark.parametrize("code", [CODE, SESSION, IPYTHON, f"%load_ext x\n!pip install y\n{CODE}"])
@pytest.mark.parametrize("way", WAYS)
def test_a_paste_reads_as_its_code_on_the_same_lines(way, code):
    pasted = WAYS[way](code)
    snippet = read(pasted)
    assert ast.dump(ast.parse(snippet.code)) == ast.dump(ast.parse(CODE))
    assert snippet.code.count("\n") == pasted.count("\n")
    assert snippet.is_session == (code in (SESSION, IPYTHON))
    assert bool(snippet.notes) == code.startswith("%")


@pytest.mark.parametrize(
    "pasted",
    [
        ">>> import math\n>>> for i in range(2):\n\tx = math.sqrt(i)\n\n>>> print(x)\n 1.0",
        ">>>import math\n>>>for i in range(2):\n...    x = math.sqrt(i)\n>>>print(x)",
        "import math\nfor i in range(2):\n...     x = math.sqrt(i)\n>>> print(x)\n1.0",
        "In [1]:\nimport math\nfor i in range(2):\n    x = math.sqrt(i)\nIt is done.\n"
        "In [ ]:\nprint(x)\nOut[2]:\n1.0",
        "In [1]: import math\n        for i in range(2):\n            x = math.sqrt(i)\n"
        "In [2]: print(x)\n1.0",
        "```py\n>>> import math\n```\nThen:\n```py\n" + CODE.partition("\n")[2] + "```",
        ">>> import math\n\n" + CODE.partition("\n")[2],
        f"The key line:\n```py\nx = math.sqrt(i)\n```\n```py\n{CODE}```\n```py\nreturn self.x\n```",
        f"```\n{CODE}```\n**Output:**\n```\ntensor(1., grad_fn=<Sqrt>)\n```",
        f"python -m pip install torch\n{CODE}",
        f"```{{code-cell}} ipython3\n{CODE}```",
        f"```python\n{CODE.strip()}```\n",
        indent(CODE, "    ").replace("    for", "# mine\n    for"),
    ],
)
def test_no_line_of_code_is_lost(pasted):
    code = read(pasted).code
    assert ast.dump(ast.parse(code)) == ast.dump(ast.parse(CODE))
    assert code.count("\n") == pasted.count("\n")


def test_only_a_block_that_cannot_run_is_skipped_and_it_is_told():
    snippet = read("```py\nx = torch.ones(2)\n```\n```py\ny = x + z\n```\n```py\nprint(x)\n```")
    assert snippet.code.split() == ["x", "=", "torch.ones(2)", "print(x)"]
    assert [note.en.endswith("y = x + z") for note in snippet.notes] == [True]
    assert "typo" in read("```py\nprint(typo)\n```").code


def test_a_fence_in_a_docstring_is_no_markdown():
    code = 'def f():\n    """\n    ```python\n    f()\n    ```\n    """\n'
    assert read(f"%load_ext x\n{code}").code.strip() == code.strip()
    assert read(f"```python\n{code}```").code.strip() == code.strip()


def test_any_cell_may_import_from_the_future(tmp_path):
    sources = ["display(1)", "from __future__ import annotations\nx: Nothing = 2"]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    (path := tmp_path / "cells.ipynb").write_text(json.dumps({"cells": cells}))
    exec(read_code(path), names := {})
    assert names["x"] == 2


def test_a_paste_is_never_mended_into_nothing():
    for pasted in ("```x = 1\nprint(x)```", "In [1]:\nprint(x"):
        assert "print(x" in read(pasted).code


def test_strings_keep_their_spaces_inside_a_fence_or_an_indent():
    line = "text = '均值\u3000方差'"
    assert read(f"```\n{line}\n```").code.strip() == read(f"  {line}").code == line


def test_a_first_line_may_have_lost_its_indent():
    assert read(indent(CODE, "    ").lstrip()).code == CODE


PIECES = [">>> x", "... y", "```", "```python", "%time x", "!ls", "\xa0", "\u3000", "  z", "x?"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("\n".join))
def test_valid_python_is_never_altered(text):
    source = f'n = (7\n%n)\ntext = """\n{text}\n"""\n'
    assert read(source).code == source and not read(source).notes
    read(text)  # and nothing raises


def test_a_docstring_example_is_no_session_and_an_error_stays():
    source = 'def f():\n    """\n    >>> f()\n    """\n    return (\n'
    assert read(source).code == source


@pytest.mark.parametrize(
    ("source", "echo", "printed"),
    [
        ("1\n'a'", "last", "'a'\n"),
        ("1\n'é';  # quiet", "last", ""),
        ("for i in 1, 2: i", "last", ""),
        ("", "last", ""),
        ("1\n2", None, ""),
        (">>> 1\n1\n>>> x = 2\n>>> x\n2", None, "1\n2\n"),
    ],
)
def test_bare_expressions(lab, source, echo, printed):
    result = lab.run(Job(source, own_code=True, echo=echo))
    assert (result.text(), result.failure, result.source) == (printed, None, source)


def test_skipped_magics_and_a_missing_matplotlib_are_told(lab):
    source = "%matplotlib inline\nimport sys\nsys.modules['matplotlib'] = None\nimport matplotlib"
    result = lab.run(Job(source, own_code=True))
    assert "%matplotlib" in result.notes[0].en
    assert "bnquiz.kit.plot" in result.failure.message.en and "line 4" in result.failure.traceback


def test_bars_redraw_in_place():
    assert redrawn("a\n\r 0%|  |\r50%|\x1b[32m#\x1b[0m |\ndone\r\n") == "a\n50%|# |\ndone\n"
    assert redrawn("\router 0\n\rinner 0\x1b[A\n\rinner 1\x1b[A\router 1") == "outer 1\ninner 1"
