"""`check` names a lesson's link that leads nowhere, however it is misspelt."""

import pytest

from bnquiz.bank.lint import lint_bank
from bnquiz.bank.load import BUILT_IN, Bank


def faults(folder, text):
    (folder / "mine").mkdir()
    (folder / "mine/topic.toml").write_text('title.en = "Mine"', "utf-8")
    (folder / "mine/lesson.en.md").write_text(f"# Mine\n\n{text}\n", "utf-8")
    return [fault.message for fault in lint_bank(Bank([BUILT_IN, folder]))]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("So.[^gone]", "names no question"),
        ("So.[^ batch-mates]", "written [^id]"),
        ("So.[^batch-mates, three-switches]", "written [^id]"),
        ("So.[^batch-mates and on", "written [^id]"),
        ("@question gone", "has the id 'gone'"),
        ("@questoin batch-mates", "no directive"),
        ("@question", "no directive"),
        ("So.\n\n @question batch-mates", "no directive"),
    ],
)
def test_a_broken_link_is_a_fault(tmp_path, text, words):
    [fault] = faults(tmp_path, text)
    assert words in fault


def test_code_is_not_taken_for_a_link(tmp_path):
    assert faults(tmp_path, "Match `[^ ]`.\n\n```python\n@staticmethod\ndef f(): ...\n```") == []
