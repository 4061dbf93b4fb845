"""A job's code in the pieces that run, one after the other."""

import ast
import linecache
from functools import partial
from types import CodeType

from bnquiz.lab.events import Job


def compiled(job: Job) -> list[CodeType]:
    """Python's interactive mode is what shows the value of a bare expression."""
    # optimize=0: PYTHONOPTIMIZE must not strip the closing assert.
    build = partial(compile, filename=job.filename, dont_inherit=True, optimize=0)
    prelude = compile(job.prelude, "<given>", "exec")
    if not job.echo:
        return [prelude, build(job.source, mode="exec")]
    body = ast.parse(job.source, job.filename).body
    if job.echo == "all":
        return [prelude, build(ast.Interactive(body), mode="single")]
    shown = [body.pop()] if body and _is_shown(body[-1], job.source) else []
    script = build(ast.Module(body, []), mode="exec")
    return [prelude, script, build(ast.Interactive(shown), mode="single")]


def quote_in_tracebacks(job: Job) -> None:
    """The code that ran may differ from the file of that name."""
    lines = [f"{line}\n" for line in job.source.split("\n")]
    linecache.cache[job.filename] = (len(job.source), None, lines, job.filename)


def _is_shown(last: ast.stmt, source: str) -> bool:
    """As in a notebook, a semicolon after it keeps an expression quiet."""
    line = source.encode().splitlines()[(last.end_lineno or 1) - 1]
    return isinstance(last, ast.Expr) and not line[last.end_col_offset :].lstrip().startswith(b";")
