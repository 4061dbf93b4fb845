"""The input in a session of Python, IPython or a notebook."""

import re
from itertools import pairwise, takewhile
from textwrap import dedent

from bnquiz.snippets.magics import without_magics
from bnquiz.syntax import rejected_line

_PROMPT = re.compile(r"[ \t]*(?:>>> ?|(In) ?\[[\d *]*\]:(?: |$))")
_CONTINUED = re.compile(r"[ \t]*\.\.\.:?(?: |$)")
_OPEN = re.compile(r"[:,(\[{\\]\s*(?:#.*)?$")  # a line that the next one continues
_SCRIPT = re.compile(r"(?m)^(?:def |class |import |from \S+ import |print\()")


def without_prompts(code: str) -> str:
    """What the session printed becomes empty lines."""
    lines = code.split("\n")
    first = next((i for i, line in enumerate(lines) if _PROMPT.match(line)), None)
    above = "\n".join(lines[:first])
    if first is None or len(re.findall("\"\"\"|'''", above)) % 2:  # or is a docstring's example
        return code
    head = [_CONTINUED.sub("", it, 1) if _CONTINUED.match(it) else it for it in lines[:first]]
    if rejected_line("\n".join(head)):  # a banner or prose; code there is kept
        head = [""] * first
    starts = [i for i, line in enumerate(lines) if _PROMPT.match(line)]
    entries = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    for entry in entries:
        typed = _typed(entry)
        head += typed + _without_output(entry[len(typed) :])
    return "\n".join(head)


def _without_output(lines: list[str]) -> list[str]:
    """Plain code may follow it, after an empty line."""
    end = next((i for i, line in enumerate(lines) if not line.strip()), len(lines))
    rest = "\n".join(lines[end:])
    is_code = _SCRIPT.search(rest) and rejected_line(rest) is None
    return [""] * end + lines[end:] if is_code else [""] * len(lines)


def _typed(entry: list[str]) -> list[str]:
    """The input among the lines from one prompt to the next."""
    prompt = _PROMPT.match(entry[0])
    assert prompt
    typed, rest = [entry[0][prompt.end() :]], entry[1:]
    if prompt[1] and not typed[0].strip():  # a notebook's page has the cell below its prompt
        cell = list(takewhile(lambda line: not line.lstrip().startswith("Out["), rest))
        while cell and rejected_line(without_magics(dedent("\n".join(cell)))[0]):
            cell.pop()  # what it printed
        return typed + (dedent("\n".join(cell)).split("\n") if cell else rest)
    margin = " " * prompt.end()
    for line in rest:
        is_open = _OPEN.search(typed[-1]) or (len(typed) > 1 and typed[-1][:1].isspace())
        if continued := _CONTINUED.match(line):
            typed.append(line[continued.end() :])
        elif prompt[1] and line.startswith(margin):  # a notebook sets it under the first line
            typed.append(line.removeprefix(margin))
        elif is_open and line[:1].isspace() and not _CONTINUED.match(rest[0]):  # IDLE has no dots
            typed.append(line)
        else:
            break
    return typed
