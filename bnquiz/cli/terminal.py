"""Printing for people and for programs, and opening the app."""

import json
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import click

from bnquiz import settings
from bnquiz.cli.options import Options
from bnquiz.language import Problem

if TYPE_CHECKING:
    from rich.console import Console

    from bnquiz.tui.base.page import Page


def print_json(value: Any) -> None:
    click.echo(json.dumps(_strict(value), allow_nan=False))


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    from bnquiz.render.layout import wrap_chinese

    wrap_chinese()
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Tell it how many are done, and of how many."""
    from rich.progress import Progress

    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _strict(value: Any) -> Any:
    """JSON has no NaN or infinity, so they become the strings "nan", "inf" and "-inf"."""
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    return value if isinstance(value, str | int | None) else repr(value)


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def need_terminal(instead: str) -> None:
    if not has_terminal():
        raise Problem(
            f"This needs a terminal. In a pipe or a script, use: {instead}",
            f"这个命令需要在终端里运行。在管道或脚本中请改用：{instead}",
        )


def open_app(options: Options, first_page: Callable[[], "Page"]) -> None:
    """A Problem raised by `first_page` closes the app with that message."""
    from bnquiz.tui.app import QuizApp

    if options.lang and options.lang != settings.load().language:
        with suppress(Problem):  # a faulty settings file is named when the command ends
            settings.save(language=options.lang)
    app = QuizApp(first_page, options.bank, options.lab(), options.history, options.seed)
    if problem := app.run():
        raise problem
    if options.questions:
        options.bank.askable()  # so that a fault is named even in a question that was not reached
    sys.exit(app.return_code)
