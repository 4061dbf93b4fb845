"""The options that many commands share, gathered into one object."""

import ast
import functools
import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bnquiz import settings
from bnquiz.cli.help import choose_language, option
from bnquiz.files import home
from bnquiz.language import LANGUAGES, Language
from bnquiz.parameters import NOT_A_LITERAL
from bnquiz.syntax import parse_expression

if TYPE_CHECKING:
    from bnquiz.bank.load import Bank
    from bnquiz.bank.question import Question
    from bnquiz.bank.variant import Variant
    from bnquiz.history.log import History
    from bnquiz.lab.lab import Lab
    from bnquiz.sessions.coach import Coach

# What the bank's scripts import.
KIT = tuple(
    f"bnquiz.kit.{name}"
    for name in ("plot", "data", "training", "upscaling", "judge.batchnorm", "judge.norms", "hunt")
)


@dataclass
class Options:
    seed: int | None = None
    overrides: dict[str, Any] = field(default_factory=dict)
    device: str | None = None
    lang: Language | None = None
    questions: tuple[Path, ...] = ()
    json: bool = False

    @functools.cached_property
    def bank(self) -> "Bank":
        from bnquiz.bank.load import BUILT_IN, Bank

        return Bank([BUILT_IN, *self.questions], cache=home() / "questions.cache")

    @functools.cached_property
    def history(self) -> "History":
        from bnquiz.history.log import History

        return click.get_current_context().with_resource(closing(History()))

    def lab(self, spares: int = 3, device: str = "auto", reused: int = 1) -> "Lab":
        """On the device that was asked for, or else this one. It closes with the command."""
        from bnquiz.lab.lab import Lab

        lab = Lab(self.device or device, spares, KIT, reused)
        return click.get_current_context().with_resource(closing(lab))

    def variant(self, id: str) -> "Variant":
        from bnquiz.bank.variant import draw

        return draw(self.bank.get(id), self.seed, self.overrides)

    def coach(self) -> "Coach":
        from bnquiz.sessions.today import load_coach

        return load_coach(self.bank, self.history)

    def chosen(self, questions: "list[Question]", core: bool) -> "list[Question]":
        """With --core, only the core's, most asked first."""
        ids = [item.id for item in self.bank.core.items]
        return (
            sorted((q for q in questions if q.id in ids), key=lambda q: ids.index(q.id))
            if core
            else questions
        )

    def report_faults(self) -> None:
        for problem in settings.faults():
            click.echo(str(problem), err=True)
        if "bank" in vars(self):
            for fault in self.bank.faults:
                click.echo(f"Skipped {fault}", err=True)


def _read_overrides(_: object, __: object, pairs: tuple[str, ...]) -> dict[str, Any]:
    overrides = {}
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (equals and name.isidentifier()):
            raise click.BadParameter(f"{pair!r} is not NAME=VALUE")
        try:
            overrides[name] = ast.literal_eval(parse_expression(value))
        except NOT_A_LITERAL:
            # As a string, "false" would be true.
            overrides[name] = {"true": True, "false": False}.get(value.lower(), value)
    return overrides


class Positive(click.FloatRange):
    def __init__(self, most: float) -> None:
        super().__init__(0, most, min_open=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):  # it passes every bound
            self.fail("nan is not a number.", param, ctx)
        return number


def names_a_file(target: str) -> bool:
    """Rather than an id."""
    path = Path(target)
    return target == "-" or bool(path.suffix) or len(path.parts) > 1 or path.is_file()


def complete_id(context: click.Context, _: object, start: str) -> list[str]:
    bank = Options(questions=context.params.get("questions") or ()).bank
    return sorted(id for id in bank.paths if id.startswith(start))


def complete_topic(context: click.Context, _: object, start: str) -> list[str]:
    bank = Options(questions=context.params.get("questions") or ()).bank
    return [topic for topic in bank.topics if topic.startswith(start)]


topic_option = option(
    "--topic",
    metavar="T",
    shell_complete=complete_topic,
    help="Only this topic.",
    zh="只限这个主题。",
)

core_option = option("--core", is_flag=True, help="Only the core.", zh="只限核心内容。")

_SHARED = {
    "seed": option(
        "--seed",
        type=int,
        metavar="N",
        help="Draw the numbers from this seed.",
        zh="用这个随机种子生成题目里的数字。",
    ),
    "set": option(
        "--set",
        "overrides",
        multiple=True,
        metavar="NAME=VALUE",
        callback=_read_overrides,
        help="Replace a parameter of the script. Repeatable.",
        zh="替换脚本的一个参数，可多次使用。",
    ),
    "device": option(
        "--device",
        metavar="D",
        help="auto (default), cpu, cuda, mps, ...",
        zh="auto（默认）、cpu、cuda、mps 等。",
    ),
    "json": option("--json", is_flag=True, help="Print JSON.", zh="输出 JSON。"),
    "lang": option(
        "--lang",
        type=click.Choice(LANGUAGES),
        is_eager=True,
        help="English or Chinese. The app remembers it.",
        zh="英文或中文；打开应用后会记住。",
    ),
    "questions": option(
        "--questions",
        multiple=True,
        metavar="DIR",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="Merge in a folder of your own questions.",
        zh="加入一个文件夹里的自编题目。",
    ),
}


def shared(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Add these options, --lang and --questions. The command gets them as its first argument."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def with_options(**given: Any) -> None:
            context = click.get_current_context()
            options = context.ensure_object(Options)  # holds any given before the command
            for name in (f.name for f in fields(Options)):
                if (value := given.pop(name, None)) not in (None, (), {}) and value is not False:
                    setattr(options, name, value)
            if "device" in options.overrides:  # the lab sets that parameter, and checks it
                options.device = str(options.overrides.pop("device"))
            choose_language(options.lang)
            command(options, **given)

        for name in reversed((*names, "lang", "questions")):
            with_options = _SHARED[name](with_options)
        return with_options

    return decorate
