"""The Python in what a learner pastes or saves: sessions, Markdown, web pages and notebooks."""

import ast
import io
import json
import re
from pathlib import Path
from textwrap import dedent

from msgspec import Struct

from bnquiz.files import read_source, read_text
from bnquiz.language import Problem, Text
from bnquiz.snippets.fences import fragments, python_blocks
from bnquiz.snippets.magics import note_on, without_magics
from bnquiz.snippets.margins import aligned, plain_spaces, unprefixed
from bnquiz.snippets.prompts import without_prompts
from bnquiz.syntax import parse, rejected_line

_PUNCTUATION = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)} | dict(
    zip("。、【】《》“”‘’", ".,[]<>\"\"''", strict=True)
)
_OTHER_CELL = re.compile(r"\s*(%%(?!(time|timeit|capture|prun)\b)\w*)")  # such as %%bash
_MAX_NOTES = 5
_FUTURE = re.compile(r"(?m)^from __future__ import [\w, ]+.*\n")


class Snippet(Struct, frozen=True):
    code: str  # each line where it was, so that line numbers hold
    notes: list[Text] = []
    is_session: bool = False  # it had prompts, where every expression shows its value


def read(source: str) -> Snippet:
    """Valid Python comes back as it is. Anything else is mended only until it is valid."""
    if rejected_line(source) is None:
        return Snippet(source)
    code = unprefixed(io.StringIO(source, newline=None).read())
    if rejected_line(moved := dedent(code)) is None:
        return Snippet(moved)
    if not (blocks := python_blocks(code)):
        return _mended(code)
    parts = [_mended(block) for block in blocks]
    quoted = fragments([part.code for part in parts])
    codes = ["\n" * it.code.count("\n") if i in quoted else it.code for i, it in enumerate(parts)]
    notes = [note for part in parts for note in part.notes]
    notes += [_fragment_note(parts[place].code) for place in sorted(quoted)]
    is_session = any(part.is_session for part in parts)
    return Snippet("\n".join(codes), list(dict.fromkeys(notes))[:_MAX_NOTES], is_session)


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
    display = "display = print\n" * ("display(" in code)  # a built-in of Jupyter's
    return "".join(_FUTURE.findall(code)) + display + _FUTURE.sub("", code)  # any cell may have one


def imports_of(source: str) -> str:
    """Its top-level imports, as code."""
    body = [] if rejected_line(source) else parse(source).body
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


def _mended(code: str) -> Snippet:
    """First with the spaces as they are, since an odd one may be meant in a string."""
    is_session = False
    for mend in (plain_spaces, dedent, without_prompts, aligned):
        mended, skipped = without_magics(code)
        if rejected_line(mended) is None:
            break
        before, code = code, mend(code)
        is_session |= mend is without_prompts and code != before
    else:
        mended, skipped = without_magics(code)
    return Snippet(mended, [note_on(skipped)] if skipped else [], is_session)


def _fragment_note(code: str) -> Text:
    start = code.strip().partition("\n")[0][:40]
    return Text(
        f"Skipped a block that uses a name which nothing above it defines: {start}",
        f"已跳过一个代码块，它用到的名字在前面没有定义：{start}",
    )


def _cell(source: str) -> str:
    """Of a cell in another language only the magic is left, to be skipped with a note."""
    if other := _OTHER_CELL.match(source):
        return other[1]
    snippet = read(source)
    return source if snippet.notes else snippet.code
