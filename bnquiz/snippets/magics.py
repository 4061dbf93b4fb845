"""Lines that only a notebook or a shell can run."""

import re

from bnquiz.language import Text
from bnquiz.syntax import rejected_line

_TIMED = re.compile(r"([ \t]*(?:[\w, ]+= *)?)%time +(?=\S)")
# %magic, !shell, x = !shell and pip, with continued lines; or name?
_MAGIC = re.compile(
    r"([ \t]*)((?:(?:[\w, ]+= *)?(?:%%?[a-z]|![^=\n]|\?)"
    r"|(?:\$ )?(?:(?:python3? -m )?pip3?|conda) install )"
    r"(?:.*\\\n)*.*|[\w.]+\?+ *$)",
    re.MULTILINE,
)
_MAX_NOTED = 5


def without_magics(code: str) -> tuple[str, list[str]]:
    """A line is a magic only if Python rejects it: `%n` may well continue an expression."""
    skipped = []
    while line := rejected_line(code):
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


def note_on(skipped: list[str]) -> Text:
    names = list(dict.fromkeys(skipped))
    listed = ", ".join(names[:_MAX_NOTED]) + ", …" * (len(names) > _MAX_NOTED)
    return Text(
        f"Skipped, as only a notebook or a shell can run them: {listed}",
        f"已跳过只能在 notebook 或 shell 里运行的命令：{listed}",
    )
