"""The Python blocks of a Markdown text."""

import builtins
import re
from textwrap import dedent

from bnquiz.snippets.margins import plain_spaces
from bnquiz.syntax import rejected_line, top_level_names

_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})[ {.]*(?:code-\w+\} *)?([^\s`]*)[^`]*")
_PYTHON = re.compile(r"$|i?py", re.IGNORECASE)  # a fence's language
_OUTPUT = re.compile(r"(?i)(?:output|prints|result|输出|结果)[^\n]{0,8}[:：][*\s]*\Z")
_GIVEN = {*dir(builtins), "torch", "nn", "F", "np", "math", "__file__"}


def python_blocks(code: str) -> list[str]:
    """Its parts in order, prose and other languages as blank lines. Empty if it is no Markdown."""
    parts: list[list[str]] = [[]]
    languages, quotes = [], 0
    # A closing fence may be stuck to the last line.
    for line in re.sub(r"(?<=[^`\s])```(?=\s*\Z)", "", code).split("\n"):
        quotes += line.count('"""')  # a docstring may hold an example
        if fence := quotes % 2 == 0 and _FENCE.fullmatch(plain_spaces(line)):
            languages.append(fence[1])
            parts.append([])
        parts[-1].append("" if fence else line)
    if not languages:
        return []
    kept = [False] + [i % 2 == 0 and bool(_PYTHON.match(name)) for i, name in enumerate(languages)]
    if any(name and _PYTHON.match(name) for name in languages):  # then a bare block is output
        kept = [keep and bool(name) for keep, name in zip(kept, ["", *languages], strict=True)]
    for place in range(1, len(parts), 2):
        is_introduced = _OUTPUT.search("\n".join(parts[place - 1]).rstrip()[-40:])
        if is_introduced and any(kept[:place]) and _reads_as_output(parts[place]):
            kept[place] = False
    if len(parts) == 2 and not "".join(parts[1]).strip():  # only the closing fence was copied
        kept[0] = True
    blocks = [
        dedent("\n".join(part)) if keep else "\n" * (len(part) - 1)
        for part, keep in zip(parts, kept, strict=True)
        if part
    ]
    return blocks if "".join(blocks).strip() else []  # an error says more than an empty run


def _reads_as_output(lines: list[str]) -> bool:
    text = dedent("\n".join(lines))
    return bool(rejected_line(text)) and not re.search(r"(?m)^(?:def|class|import|>>>) ", text)


def fragments(blocks: list[str]) -> set[int]:
    """The places of those that quote a line or two: they define nothing, and lack a name."""
    known, found = set(_GIVEN), set()
    for place, block in enumerate(blocks):
        try:
            names = top_level_names(block)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return set()  # running it reports the error
        bound = {name.get_name() for name in names if name.is_local()}
        defines = any(name.is_namespace() or name.is_imported() for name in names)
        if not defines and {name.get_name() for name in names} - bound - known:
            found.add(place)
        else:
            known |= bound
    is_any_left = any(block.strip() for place, block in enumerate(blocks) if place not in found)
    return found if is_any_left and "import *" not in "".join(blocks) else set()
