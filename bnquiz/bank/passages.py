"""A lesson is Markdown whose passages alternate with live questions and demonstrations."""

import re
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from bnquiz.bank.claims import Claim, claims
from bnquiz.files import read_text

# A fenced block is matched so that a comment in it is not taken for a heading.
_TOKEN = re.compile(
    r"^```.*?^```|^(?=#{1,3} )|^@(experiment|question|covers) +([^\n]*)", re.MULTILINE | re.DOTALL
)
_CHARACTERS_A_MINUTE = {"en": 900, "zh": 400}  # of technical prose


class Passage(Struct, dict=True):
    text: str
    embeds: list[str] = []  # ids of the demonstrations and questions that follow it
    covers: list[str] = []  # ids of other questions that it explains

    @cached_property
    def claims(self) -> list[Claim]:
        return claims(self.text)

    @property
    def proofs(self) -> list[str]:
        return [claim.proof for claim in self.claims]

    def minutes(self) -> float:
        """To read it."""
        return len(self.text) / _CHARACTERS_A_MINUTE["zh" if "。" in self.text else "en"]


def read_lesson(path: Path) -> list[Passage]:
    """A passage ends at a heading or a directive."""
    text, passages, start = read_text(path), [Passage("")], 0
    for token in [*(t for t in _TOKEN.finditer(text) if not t[0].startswith("```")), None]:
        if prose := text[start : token.start() if token else None].strip():
            last = passages[-1]
            if not (last.embeds or last.covers) and re.fullmatch(r"(#.*\s*)*", last.text):
                last.text = f"{last.text}\n\n{prose}".strip()  # a heading stays with what follows
            else:
                passages.append(Passage(prose))
        if token:
            start = token.end()
            ids = passages[-1].covers if token[1] == "covers" else passages[-1].embeds
            ids += (token[2] or "").split()
    return passages
