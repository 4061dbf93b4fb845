"""--help in the learner's language. Each command and option has a `zh` beside its English."""

import locale
import os
from functools import partial
from typing import Any

import click

from bnquiz import settings
from bnquiz.language import Language, Text, set_language, tr

_HEADINGS = {"Options": "选项", "Commands": "命令"}


def choose_language(asked: Language | None) -> None:
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    local: Language = "zh" if name.lower().startswith(("zh", "chinese")) else "en"
    set_language(asked or settings.load().language or local)


class Option(click.Option):
    def __init__(self, *args: Any, zh: str, **given: Any) -> None:
        super().__init__(*args, **given)
        self.about = Text(self.help or "", zh)


option = partial(click.option, cls=Option)


class Command(click.Command):
    def __init__(self, *args: Any, zh: str, **given: Any) -> None:
        super().__init__(*args, **given)
        self.about = Text(self.help or "", zh)

    def get_help_option(self, context: click.Context) -> click.Option | None:
        if found := super().get_help_option(context):
            found.is_eager = False  # --lang is read first, wherever it stands
            found.help = tr("Show this message and exit.", "显示这份帮助。")
        return found

    def get_help(self, context: click.Context) -> str:
        choose_language(context.params.get("lang") or context.find_root().params.get("lang"))
        for part in (self, *self.params, *getattr(self, "commands", {}).values()):
            if isinstance(part, Command | Option):
                part.help = str(part.about)
        self.format_help(context, formatter := _Formatter())
        return formatter.getvalue().rstrip("\n")


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, tr("Usage: ", "用法："))

    def write_heading(self, heading: str) -> None:
        super().write_heading(tr(heading, _HEADINGS.get(heading, heading)))
