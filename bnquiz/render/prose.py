"""The bank's Markdown, and code. The parsers take a tenth of a launch, so they load on demand."""

import re
from functools import lru_cache

from msgspec import Struct
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from bnquiz.text import printable

_CODE_SPAN = re.compile(r"(?<!`)`([^`\s](?:[^`\n]*[^`\s])?)`(?!`)")
# Anything else that Markdown might read as more than paragraphs.
_MARKUP = re.compile(
    r"[`*<&\\~|\t]|\][(:]|\b_|_\b"
    r"|^[-+=>#]|^[^\S\n]|[^\S\n]$|(?:\A\s*\d+|\n\n\d+|^0*1)[.)](?!\S)",
    re.MULTILINE,
)


def code(source: str, line_numbers: bool = False) -> RenderableType:
    from bnquiz.render.typesetting import highlighted

    return highlighted(source, line_numbers)


class Prose(Struct, frozen=True):
    markdown: str
    style: str = "none"

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return _rendered(self, console, options.max_width)


@lru_cache(maxsize=128)  # a screen asks for the same text again at every redraw
def _rendered(prose: Prose, console: Console, width: int) -> list[Segment]:
    source, options = printable(prose.markdown), console.options.update(width=width, height=None)
    if source.strip() and not _MARKUP.search(_CODE_SPAN.sub("code", source)):
        return list(console.render(_paragraphs(source, prose.style), options))
    from bnquiz.render.typesetting import segments

    return segments(source, prose.style, console, options)


def _paragraphs(source: str, style: str) -> Text:
    joined = "\n\n".join(part.replace("\n", " ") for part in re.split(r"\n\n+", source.strip()))
    text = Text(style=style, justify="left")
    for place, piece in enumerate(_CODE_SPAN.split(joined)):
        text.append(piece, "cyan" if place % 2 else None)
    return text
