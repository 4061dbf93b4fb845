"""What a script printed and drew, and how it ended."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Group, RenderableType
from rich.text import Text

from bnquiz.figures import figure as figures
from bnquiz.lab.events import Printed
from bnquiz.lab.result import Block, Result
from bnquiz.language import tr
from bnquiz.render.layout import plain
from bnquiz.text import abridged, redrawn

MAX_BLOCKS = 100
MAX_LINES = 400


def output_view(blocks: Sequence[Block], lines: int = MAX_LINES) -> RenderableType:
    """Text and figures in order. Of more than `lines` lines of text, the middle is left out."""
    return Group(*(block_view(block) for block in shown(blocks, lines)))


def shown(blocks: Sequence[Block], lines: int) -> list[Block]:
    """The blocks, cut down to what a screen can hold."""
    if (extra := len(blocks) - MAX_BLOCKS) > 0:
        note = tr(f"… {extra:,} more pieces of output …", f"…… 另有 {extra:,} 段输出 ……")
        blocks = [*blocks[: MAX_BLOCKS // 2], Printed(note), *blocks[-MAX_BLOCKS // 2 :]]
    blocks = [Printed(redrawn(b.text)) if isinstance(b, Printed) else b for b in blocks]
    long = sum(isinstance(block, Printed) and len(block.text) > 400 for block in blocks)
    share = max(lines // max(long, 1), 6)
    return [Printed(abridged(b.text, share)) if isinstance(b, Printed) else b for b in blocks]


def block_view(block: Block) -> RenderableType:
    if isinstance(block, Printed):
        return plain(block.text)
    from bnquiz.figures.view import FigureView  # late, since no first screen has a figure

    return FigureView(block)


def gap_after(blocks: Sequence[Block]) -> list[Text]:
    """A blank line before what follows, unless the last block is a figure that ends on one."""
    return [Text()] if not blocks or isinstance(blocks[-1], Printed | figures.Progress) else []


def ending_view(result: Result, filename: str) -> Text | None:
    """Its notes and its failure. A traceback names the script without its folder."""
    parts = [plain(str(note), "dim") for note in result.notes]
    if failure := result.failure:
        told = str(failure).replace(f'File "{filename}"', f'File "{Path(filename).name}"')
        parts.append(plain(told, "yellow" if failure.cause == "cancelled" else "red"))
    return Text("\n").join(parts) if parts else None
