"""What copying does to the left of the code, and to its spaces."""

import re
from textwrap import dedent

from bnquiz.snippets.magics import without_magics
from bnquiz.syntax import rejected_line

# Each becomes as many plain spaces as it is wide.
_SPACES = (
    dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F], " ")
    | dict.fromkeys([0x200B, 0x2060, 0xFEFF], "")
    | {0x3000: "  "}
)
_QUOTED = re.compile(r" *>(?!>) ?")
_NUMBERED = re.compile(r"[ \t]*(\d{1,6})(?:[.:]|[ \t]*\|)?(?:[ \t]|$)")


def plain_spaces(code: str) -> str:
    return code.translate(_SPACES)


def unprefixed(code: str) -> str:
    """Without the marks of a quotation, or a listing's line numbers, if every line has one."""
    lines = code.split("\n")
    written = [plain_spaces(line) for line in lines if line.strip()]
    numbers = [int(found[1]) for line in written if (found := _NUMBERED.match(line))]
    if numbers and numbers == list(range(numbers[0], numbers[0] + len(written))):
        prefix = _NUMBERED
    elif all(map(_QUOTED.match, written)):
        prefix = _QUOTED
    else:
        return code
    return "\n".join(prefix.sub("", line, 1) for line in map(plain_spaces, lines))


def aligned(code: str) -> str:
    """A selection often starts at the first word, and leaves the first line's indent behind."""
    head = re.match(r"(?:[ \t]*(?:#.*)?\n)*", code)
    assert head
    first, _, rest = code[head.end() :].partition("\n")
    # Comments and the lines of a long string may stand to the left of the block.
    margin = first.removesuffix(first.lstrip())
    moved = re.sub(f"(?m)^{margin}", "", f"{first}\n{rest}")
    for tried in (moved, f"{first.lstrip()}\n{dedent(rest)}"):
        if rejected_line(without_magics(head[0] + tried)[0]) is None:
            return head[0] + tried
    return code
