"""What the playground has open, and under which name its draft is kept."""

import hashlib
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from bnquiz.bank.load import BUILT_IN, Bank
from bnquiz.bank.schema import Line
from bnquiz.bank.variant import Variant, draw
from bnquiz.files import read_source, stamp, write_source
from bnquiz.grading.kinds import kind_of
from bnquiz.history import drafts
from bnquiz.language import Problem
from bnquiz.snippets import read_code

_SCRATCH = """\
import torch
from torch import nn

from bnquiz.kit import plot

device = "cpu"
momentum = 0.1

torch.manual_seed(0)
bn = nn.BatchNorm1d(1, momentum=momentum, device=device)
for step in range(1, 61):
    x = (5 + 2 * torch.randn(32, 1)).to(device)
    bn(x)
    means = {"batch": x.mean(), "running": bn.running_mean}
    plot.point("Mean | 均值", step, means, xlabel="step")
"""


class Buffer(Struct, frozen=True):
    filename: str
    text: str  # before any edit
    draft: str  # "kind-name@version"
    is_file: bool = False  # the learner's own, which saving overwrites
    printed: list[Line] = []  # what a script of the bank prints, in Chinese

    @property
    def name(self) -> str:
        return Path(self.filename).name


def scratch() -> Buffer:
    return Buffer("scratch.py", _SCRATCH, "play-scratch@")


def of_variant(variant: Variant, draft: str | None = None) -> Buffer:
    """Unless a draft is named it starts a new one, and so shows this variant's numbers."""
    question, job = variant.question, kind_of(variant).job_to_show()
    draft = draft or f"play-{question.id}@{stamp()}"
    return Buffer(job.filename, job.source, draft, printed=question.spec.printed)


def of_file(path: Path) -> Buffer:
    """The draft belongs to this very content, so it never hides a change made elsewhere."""
    text = read_code(path)
    version = hashlib.sha256(bytes(path.resolve()) + text.encode()).hexdigest()[:16]
    return Buffer(str(path), text, f"file-{path.stem[:40]}@{version}", is_file=True)


def of_draft(bank: Bank, draft: str) -> Buffer:
    name = script_of(draft)
    if draft == scratch().draft:
        return scratch()
    if draft.startswith("play-") and (question := bank.find(name)):
        return of_variant(draw(question), draft)
    return Buffer(f"{name}.py", "", draft)


def script_of(draft: str) -> str:
    return draft.partition("-")[2].partition("@")[0]


def kept() -> dict[str, float]:
    """The playground's drafts, newest first, with the time of each."""
    return {name: at for name, at in drafts.newest_first().items() if "@" in name}


def latest_draft(id: str) -> str | None:
    return next((name for name in kept() if name.startswith(f"play-{id}@")), None)


def save(path: Path, text: str) -> Buffer:
    if path.resolve().is_relative_to(BUILT_IN.resolve()):
        raise Problem(
            f"{path} is part of the built-in bank. Save a copy elsewhere.",
            f"{path} 属于内置题库，请另存到别处。",
        )
    with suppress(Problem):
        if read_source(path) == text:  # its line ends may be mixed, and stay so
            return of_file(path)
    write_source(path, text)
    return of_file(path)
