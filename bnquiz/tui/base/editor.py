"""A Python editor."""

import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import CalledProcessError, check_call

import click
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import SuspendNotSupported
from textual.widgets.text_area import Selection, TextAreaTheme

from bnquiz.files import MAX_FILE_BYTES, read_text, write_private
from bnquiz.history.drafts import Draft
from bnquiz.language import Problem, tr
from bnquiz.tui.base.area import STAND_INS, Area

_FOLLOW_SECONDS = 0.2
_INDENT = 4
_MAX_COLOURED = 30_000  # characters; each key recolours the whole text
_OPENS_BLOCK = re.compile(r"[^#]*[:(\[{]\s*(#.*)?")
_ENDS_BLOCK = re.compile(r"\s*(return|raise|pass|break|continue)\b")
_CONTROLS = re.compile(rf"[\x00-\x08\x0b-\x1f\x7f-\x9f{STAND_INS}]")

# ANSI names, which the app's palettes make legible on light and dark.
_COLOURS = {
    "magenta": "keyword keyword.function keyword.return conditional repeat exception include",
    "blue": "keyword.operator boolean constant.builtin",
    "green": "string function type.class",
    "cyan": "function.builtin type.builtin variable.builtin",
    "yellow": "number float",
    "bright_black": "comment",
}
_STYLES = {name: Style(color=c) for c, names in _COLOURS.items() for name in names.split()}


class Editor(Area):
    def __init__(self, original: str, draft: Draft | None, typed: str = "") -> None:
        super().__init__(original, draft, typed)
        self.register_theme(TextAreaTheme("bnquiz", syntax_styles=_STYLES))
        self.theme, self.show_line_numbers = "bnquiz", True
        self._outside: Path | None = None  # the file that $EDITOR was given
        self._outside_text = ""

    def language_of(self, text: str) -> str | None:
        return "python" if len(text) < _MAX_COLOURED else None

    def rewrite(self, text: str) -> None:
        """As one edit, so that ctrl+z brings back what was there."""
        if text != self.source:
            cursor = self.cursor_location
            self.history.checkpoint()
            self.replace(text, (0, 0), self.document.end)
            self.history.checkpoint()
            self.move_cursor(self.clamp_visitable(cursor))

    def reset(self) -> None:
        self.rewrite(self.original)

    def go_to_line(self, number: int) -> None:
        line = self.document[row := min(max(number, 1), self.document.line_count) - 1]
        self.move_cursor((row, len(line) - len(line.lstrip())), center=True)

    def edit_outside(self) -> None:
        """An editor may return at once, so its file is followed. It is a copy of the draft, which
        keeps what is saved after this page has closed."""
        if self._outside is None:
            self._outside = (self.draft or Draft("code-interview")).new_copy()
            self.set_interval(_FOLLOW_SECONDS, self._follow_outside)
        self._follow_outside()
        try:
            write_private(self._outside, self.source)
            self._outside_text = self.source
            with self.app.suspend():
                failure = _run_editor(self._outside)
            if not failure and read_text(self._outside) == self._outside_text:
                self.notify(tr("What you save there shows here.", "在那边保存后会同步到这里。"))
        except (Problem, SuspendNotSupported) as error:
            failure = str(error)
        self._follow_outside()
        if failure:
            self.app.report(failure)

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        line.plain = _CONTROLS.sub("\ufffd", self.document.get_line(line_index))
        return line

    def action_delete_left(self) -> None:
        row, column = self.cursor_location
        if self.selection.is_empty and column and not self.document[row][:column].strip(" "):
            self.delete((row, (column - 1) // _INDENT * _INDENT), (row, column))
        else:
            super().action_delete_left()

    def on_unmount(self) -> None:
        with suppress(Problem, OSError):
            if self._outside and read_text(self._outside) == self._outside_text:
                self._outside.unlink()

    def on_key(self, event: events.Key) -> None:
        start, end = sorted(self.selection)
        if event.key == "enter":
            indent = _next_indent(self.document[start[0]][: start[1]])
            self.replace(f"\n{indent}", start, end, maintain_selection_offset=False)
        elif event.key == "tab" and start[0] == end[0]:
            spaces = " " * (_INDENT - start[1] % _INDENT)
            self.replace(spaces, start, end, maintain_selection_offset=False)
        elif event.key in ("tab", "shift+tab"):
            last = end[0] - (end[1] == 0 and end[0] > start[0])
            self._shift(range(start[0], last + 1), right=event.key == "tab")
        else:
            return
        event.stop()
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        size = len(self.text) + len(event.text)
        if size > MAX_FILE_BYTES:
            event.prevent_default()
            self.app.report(tr("That is over the limit of 1 MB.", "内容超过了 1 MB 的上限。"))
        elif size > _MAX_COLOURED:
            self._highlight_query = None
        event.stop()

    def _shift(self, rows: range, right: bool) -> None:
        lines = [self.document[row] for row in rows]
        moved = [
            " " * _INDENT * bool(line) + line if right else re.sub(f"^ {{1,{_INDENT}}}", "", line)
            for line in lines
        ]
        change = {
            row: len(new) - len(old) for row, new, old in zip(rows, moved, lines, strict=True)
        }
        ends = [
            (row, column and max(column + change.get(row, 0), 0)) for row, column in self.selection
        ]
        self.replace("\n".join(moved), (rows[0], 0), (rows[-1], len(lines[-1])))
        self.selection = Selection(*ends)

    def _follow_outside(self) -> None:
        with suppress(Problem):  # an editor may remove the file while it saves
            if self._outside and (text := read_text(self._outside)) != self._outside_text:
                self._outside_text = text
                self.rewrite(text)


def _next_indent(line: str) -> str:
    indent = line[: len(line) - len(line.lstrip(" \t"))]
    if _OPENS_BLOCK.fullmatch(line[-500:]):
        return indent + ("\t" if "\t" in indent else " " * _INDENT)
    if _ENDS_BLOCK.match(line) and line.count("(") == line.count(")"):
        return indent[: -1 if "\t" in indent else -_INDENT]
    return indent


def _edit(path: Path) -> None:
    if sys.platform == "win32":  # click would drop a path's backslashes, and miss code.cmd
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "notepad"
        command = f'"{found}"' if (found := shutil.which(editor)) else editor  # it may have spaces
        check_call(f'{command} "{path}"', shell=True)
    else:
        click.edit(filename=str(path))


def _run_editor(path: Path) -> str | None:
    """What went wrong, if anything. An exception that left `App.suspend` would kill the screen."""
    try:
        _edit(path)
    except (click.ClickException, CalledProcessError, ValueError, KeyboardInterrupt) as error:
        return tr(
            f"The editor failed ({error}). Check $VISUAL or $EDITOR.",
            f"外部编辑器出错（{error}），请检查 $VISUAL 或 $EDITOR。",
        )
    return None
