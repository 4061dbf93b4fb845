"""Printing a run as it goes.

Text goes straight out until the first figure. A figure may change until the run ends, so from
then on everything is printed at the end, in order, and a terminal shows a live preview meanwhile.
"""

import re
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import click

from bnquiz.cli.terminal import console
from bnquiz.figures.figure import Progress
from bnquiz.lab.events import Job, Printed
from bnquiz.lab.lab import Lab
from bnquiz.lab.result import Block, Result, Transcript
from bnquiz.text import MOVES, UP, printable, redrawn

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions
    from rich.live import Live
    from rich.segment import Segment

_PREVIEW_LINES = 8  # of text, so that the figures stay in view
_PIPED_PROGRESS_SECONDS = 2.0
# The start of an escape code or of \r\n, whose end may be in the next piece.
_UNFINISHED = re.compile(r"(?:\x1b(?:\[[ -?]{0,64}|\][^\x07\x1b\n]{0,256}\x1b?)?|\r)\Z")


def run_and_print(
    lab: Lab, job: Job, worded: Callable[[list[Block]], list[Block]] = list
) -> Result:
    printer = _Printer()
    run = lab.submit(job, lambda block: printer.show(worded([block])[0]))
    try:
        result = run.wait()
    finally:
        run.cancel()
        run.future.exception()  # after Ctrl-C too, nothing may arrive while the rest is printed
        printer.finish()
    for note in filter(None, (*result.notes, result.failure)):
        click.echo(printable(str(note)), err=True)
    return result


class _Printer:
    def __init__(self) -> None:
        self._held: Transcript | None = None
        self._live: Live | None = None
        self._unfinished = {"stdout": "", "stderr": ""}
        self._mid_line = False
        self._rows = 0  # that the cursor is below the run's first
        self._progress_told = 0.0

    def show(self, block: Block) -> None:
        if isinstance(block, Progress) and not sys.stdout.isatty():
            self._tell_progress(block)
        elif self._held:
            self._held.add(block)
        elif isinstance(block, Printed):
            self._write(block)
        else:
            self._held = Transcript()
            self._held.add(block)
            self._end_line()
            if sys.stdout.isatty():
                self._live = _preview(self._held)

    def finish(self) -> None:
        if self._live:
            self._live.stop()
        for block in self._held.blocks() if self._held else ():
            if isinstance(block, Printed):
                self._write(block)
            else:
                from bnquiz.figures.view import FigureView

                self._end_line()
                console().print(FigureView(block))
        for stream, text in self._unfinished.items():
            click.echo(printable(redrawn(text)), nl=False, err=stream == "stderr")

    def _write(self, block: Printed) -> None:
        text = self._unfinished[block.stream] + block.text
        unfinished = _UNFINISHED.search(text, max(len(text) - 300, 0))
        end = unfinished.start() if unfinished else len(text)
        text, rest = text[:end], text[end:]
        if (sys.stderr if block.stream == "stderr" else sys.stdout).isatty():
            if rest == "\r":  # the other stream may write next, and must find the line cleared
                text, rest = text + rest, ""
            text = "".join(map(self._for_terminal, MOVES.split(text)))
        else:  # a line that is being redrawn waits for its last state
            start = text.rfind("\n") + 1
            if "\r" in text[start:]:
                text, rest = text[:start], f"\r{redrawn(text[start:])}{rest}"
            text = printable(redrawn(text))
        self._unfinished[block.stream] = rest
        click.echo(text, nl=False, err=block.stream == "stderr")
        if text and (block.stream == "stdout" or sys.stdout.isatty()):
            self._mid_line = not text.endswith("\n")

    def _for_terminal(self, piece: str) -> str:
        """A progress bar may move the cursor, though never above the run's own output."""
        if piece == UP and not self._rows:
            return ""
        self._rows += (piece == "\n") - (piece == UP)
        return piece if piece in ("\r", UP) else printable(piece)

    def _end_line(self) -> None:
        if self._mid_line:
            click.echo()
        self._mid_line = False

    def _tell_progress(self, progress: Progress) -> None:
        self._progress_told = self._progress_told or time.monotonic()  # short work says nothing
        if time.monotonic() - self._progress_told > _PIPED_PROGRESS_SECONDS:
            from bnquiz.figures.view import FigureView

            self._progress_told = time.monotonic()
            console(stderr=True).print(FigureView(progress))


class _Preview:
    """As much of the end of the output as fits on the screen."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript

    def __rich_console__(
        self, console: "Console", options: "ConsoleOptions"
    ) -> Iterator["Segment"]:
        from rich.segment import Segment

        from bnquiz.render.blocks import output_view

        view = output_view(self._transcript.blocks(), _PREVIEW_LINES)
        for line in console.render_lines(view, options, pad=False)[1 - console.height :]:
            yield from (*line, Segment.line())


def _preview(transcript: Transcript) -> "Live":
    from rich.live import Live

    live = Live(
        _Preview(transcript),
        console=console(),
        refresh_per_second=15,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    live.start(refresh=True)
    return live
