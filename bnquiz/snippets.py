"""The Python in what a learner pastes or saves: sessions, Markdown, web pages and notebooks."""

import ast
import io
import json
import re
from itertools import pairwise, takewhile
from pathlib import Path
from textwrap import dedent

from msgspec import Struct

from bnquiz.files import read_source, read_text
from bnquiz.language import Problem, Text
from bnquiz.syntax import parse

# Each becomes as many plain spaces as it is wide.
_SPACES = (
    dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F], " ")
    | dict.fromkeys([0x200B, 0x2060, 0xFEFF], "")
    | {0x3000: "  "}
)
_PUNCTUATION = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)} | dict(
    zip("。、【】《》“”‘’", ".,[]<>\"\"''", strict=True)
)
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})[ {.]*(?:code-\w+\} *)?([^\s`]*)[^`]*")
_PYTHON = re.compile(r"$|i?py", re.IGNORECASE)  # a fence's language
_PROMPT = re.compile(r"[ \t]*(?:>>> ?|(In) ?\[[\d *]*\]:(?: |$))")
_CONTINUED = re.compile(r"[ \t]*\.\.\.:?(?: |$)")
_OPEN = re.compile(r"[:,(\[{\\]\s*(?:#.*)?$")  # a line that the next one continues
_OTHER_CELL = re.compile(r"\s*(%%(?!(time|timeit|capture|prun)\b)\w*)")  # such as %%bash
_TIMED = re.compile(r"([ \t]*(?:[\w, ]+= *)?)%time +(?=\S)")
# %magic, !shell, x = !shell and pip, with continued lines; or name?
_MAGIC = re.compile(
    r"([ \t]*)((?:(?:[\w, ]+= *)?(?:%%?[a-z]|![^=\n]|\?)|(?:\$ )?(?:pip3?|conda) install )"
    r"(?:.*\\\n)*.*|[\w.]+\?+ *$)",
    re.MULTILINE,
)
_MAX_NOTED = 5


class Snippet(Struct, frozen=True):
    code: str  # each line where it was, so that line numbers hold
    notes: list[Text] = []
    is_session: bool = False  # it had prompts, where every expression shows its value


def read(source: str) -> Snippet:
    """Valid Python comes back as it is. Anything else is mended only until it is valid."""
    if _error(source) is None:
        return Snippet(source)
    code, is_session = io.StringIO(source, newline=None).read(), False
    # First with the spaces as they are, since an odd one may be meant in a string.
    if _error(unwrapped := dedent(code)) is None or _error(unwrapped := _unfenced(code)) is None:
        return Snippet(unwrapped)
    for mend in (_plain_spaces, dedent, _unfenced, _without_prompts, _aligned):
        mended, skipped = _without_magics(code)
        if _error(mended) is None:
            break
        before, code = code, mend(code)
        is_session |= mend is _without_prompts and code != before
    else:
        mended, skipped = _without_magics(code)
    return Snippet(mended, [_note(skipped)] if skipped else [], is_session)


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def read_code(path: Path) -> str:
    """A file's text for `read`. Of a notebook: its code cells in order."""
    if not is_notebook(path):
        return read_source(path)
    try:
        cells = json.loads(read_text(path))["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError, MemoryError) as error:
        raise Problem(
            f"{path} is not a readable notebook. Save it again in Jupyter, or export it as .py.",
            f"{path} 不是有效的 notebook。请在 Jupyter 里重新保存，或导出为 .py 文件。",
        ) from error
    code = "".join(f"{_cell(source)}\n" for source in sources)
    return "display = print\n" * ("display(" in code) + code  # a built-in of Jupyter's


def imports_of(source: str) -> str:
    """Its top-level imports, as code."""
    body = [] if _error(source) else parse(source).body
    return "\n".join(ast.unparse(s) for s in body if isinstance(s, ast.Import | ast.ImportFrom))


def syntax_cause(error: Exception) -> Text:
    reason = str(getattr(error, "msg", error))
    blamed = reason
    if isinstance(error, SyntaxError) and reason.startswith("unterminated string"):
        blamed = "".join(re.findall("[“”‘’]", error.text or "")[-1:])
    for mark in blamed:
        if plain := _PUNCTUATION.get(mark):
            return Text(
                f"{mark} is full-width or curly punctuation. Type {plain} instead.",
                f"{mark} 是全角标点，请改用半角的 {plain}",
            )
    return Text(reason, reason)


def _error(code: str) -> int | None:
    """The line that Python rejects."""
    try:
        parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return getattr(error, "lineno", None) or 1
    return None


def _cell(source: str) -> str:
    """Of a cell in another language only the magic is left, to be skipped with a note."""
    if other := _OTHER_CELL.match(source):
        return other[1]
    snippet = read(source)
    return source if snippet.notes else snippet.code


def _plain_spaces(code: str) -> str:
    return code.translate(_SPACES)


def _unfenced(code: str) -> str:
    """Prose, and blocks in other languages, become empty lines."""
    parts: list[list[str]] = [[]]
    languages = []
    # A closing fence may be stuck to the last line.
    for line in re.sub(r"(?<=[^`\s])```(?=\s*\Z)", "", code).split("\n"):
        if fence := _FENCE.fullmatch(line):
            languages.append(fence[1])
            parts.append([])
        parts[-1].append("" if fence else line)
    if not languages:
        return code
    kept = [False] + [i % 2 == 0 and bool(_PYTHON.match(name)) for i, name in enumerate(languages)]
    if any(name and _PYTHON.match(name) for name in languages):  # then a bare block is output
        kept = [keep and bool(name) for keep, name in zip(kept, ["", *languages], strict=True)]
    if len(parts) == 2 and not "".join(parts[1]).strip():  # only the closing fence was copied
        kept[0] = True
    inside = "\n".join(
        dedent("\n".join(part)) if keep else "\n" * (len(part) - 1)
        for part, keep in zip(parts, kept, strict=True)
        if part
    )
    return inside if inside.strip() else code  # an error says more than an empty run


def _without_prompts(code: str) -> str:
    """What the session printed becomes empty lines."""
    lines = code.split("\n")
    first = next((i for i, line in enumerate(lines) if _PROMPT.match(line)), None)
    above = "\n".join(lines[:first])
    if first is None or len(re.findall("\"\"\"|'''", above)) % 2:  # or is a docstring's example
        return code
    head = [_CONTINUED.sub("", it, 1) if _CONTINUED.match(it) else it for it in lines[:first]]
    if _error("\n".join(head)):  # a banner or prose; code there is kept
        head = [""] * first
    starts = [i for i, line in enumerate(lines) if _PROMPT.match(line)]
    entries = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    for entry in entries:
        typed = _typed(entry)
        head += typed + [""] * (len(entry) - len(typed))
    return "\n".join(head)


def _typed(entry: list[str]) -> list[str]:
    """The input among the lines from one prompt to the next."""
    prompt = _PROMPT.match(entry[0])
    assert prompt
    typed, rest = [entry[0][prompt.end() :]], entry[1:]
    if prompt[1] and not typed[0].strip():  # a notebook's page has the cell below its prompt
        cell = list(takewhile(lambda line: not line.lstrip().startswith("Out["), rest))
        while cell and _error(_without_magics(dedent("\n".join(cell)))[0]):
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


def _aligned(code: str) -> str:
    """A selection often starts at the first word, and leaves the first line's indent behind."""
    head = re.match(r"(?:[ \t]*(?:#.*)?\n)*", code)
    assert head
    first, _, rest = code[head.end() :].partition("\n")
    # Comments and the lines of a long string may stand to the left of the block.
    margin = first.removesuffix(first.lstrip())
    moved = re.sub(f"(?m)^{margin}", "", f"{first}\n{rest}")
    for aligned in (moved, f"{first.lstrip()}\n{dedent(rest)}"):
        if _error(_without_magics(head[0] + aligned)[0]) is None:
            return head[0] + aligned
    return code


def _without_magics(code: str) -> tuple[str, list[str]]:
    """A line is a magic only if Python rejects it: `%n` may well continue an expression."""
    skipped = []
    while line := _error(code):
        start = sum(len(before) + 1 for before in code.split("\n")[: line - 1])
        if timed := _TIMED.match(code, start):
            code = code[:start] + timed[1] + code[timed.end() :]
        elif magic := _MAGIC.match(code, start):
            skipped.append(magic[2].split()[0] if magic[2][0] in "%!" else magic[2][:30])
            stand_in = (magic[1] and f"{magic[1]}pass") + "\n" * magic[0].count("\n")
            code = code[:start] + stand_in + code[magic.end() :]
        else:
            break  # running it reports the error
    return code, skipped


def _note(skipped: list[str]) -> Text:
    names = list(dict.fromkeys(skipped))
    listed = ", ".join(names[:_MAX_NOTED]) + ", …" * (len(names) > _MAX_NOTED)
    return Text(
        f"Skipped, as only a notebook or a shell can run them: {listed}",
        f"已跳过只能在 notebook 或 shell 里运行的命令：{listed}",
    )
