"""Making solutions to try, and judging them in this process."""

import os
from functools import cache
from textwrap import dedent

import msgspec

from bnquiz.bank.load import Bank
from bnquiz.grading.report import Report
from bnquiz.parameters import substitute

BANK = Bank()
DEVICE = os.environ.get("BNQUIZ_TEST_DEVICE", "cpu")
IMPORTS = "import copy\nimport torch\nimport torch.nn.functional as F\nfrom torch import nn\n"


def written(source):
    return IMPORTS + dedent(source)


def edit(source, *changes):
    """edit(source, old, new, old, new, …)"""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def editor(id):
    """Edits the task's own solution."""
    return lambda *changes: IMPORTS + edit(BANK.get(id).solution(), *changes)


@cache
def _script(id):
    """Without its parameters, which `judged` supplies."""
    script = substitute(BANK.get(id).script(), {"device": 0, "seed": 0, "source": 0})
    return compile(
        edit(script, "\ndevice = 0", "\n#", "\nseed = 0", "\n#", "\nsource = 0", "\n#"), id, "exec"
    )


def judged(id, source, seed=0, device=DEVICE):
    path = str(BANK.get(id).script_path)
    names = {"__file__": path, "device": device, "seed": seed, "source": source}
    exec(_script(id), names)
    return msgspec.json.decode(names["report"], type=Report)
