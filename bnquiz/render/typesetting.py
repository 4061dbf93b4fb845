"""Rich's Markdown and highlighting, styled to suit any terminal background."""

from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown, MarkdownElement
from rich.padding import Padding
from rich.segment import Segment
from rich.syntax import Syntax
from rich.text import Text
from rich.theme import Theme

from bnquiz.text import printable

# Rich's own styles put code on black.
_THEME = Theme(
    {
        "markdown.code": "cyan",
        "markdown.code_block": "none",
        "markdown.h1": "bold",
        "markdown.h2": "bold blue",
        "markdown.h3": "bold",
    }
)


def highlighted(source: str, line_numbers: bool = False) -> Syntax:
    return Syntax(
        printable(source).rstrip(),
        "python",
        theme="ansi_dark",
        background_color="default",
        line_numbers=line_numbers,
        word_wrap=True,
    )


class _Fence(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        source = str(self.text).rstrip()
        yield Padding(
            highlighted(source) if self.lexer_name == "python" else Text(source), (0, 0, 0, 2)
        )


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self.text  # Rich would centre a title


class _Markdown(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {
        "fence": _Fence,
        "code_block": _Fence,
        "heading_open": _Heading,
    }


def segments(markdown: str, style: str, console: Console, options: ConsoleOptions) -> list[Segment]:
    with console.use_theme(_THEME):
        return list(console.render(_Markdown(markdown, style=style, hyperlinks=False), options))
