"""An editor beside the output of what is in it."""

import os
import re
from pathlib import Path

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll

from bnquiz.bank.load import is_built_in
from bnquiz.bank.printed import worded
from bnquiz.files import read_source
from bnquiz.history.drafts import Draft
from bnquiz.lab.events import Job, Printed
from bnquiz.lab.placement import why_not_on
from bnquiz.lab.result import Block
from bnquiz.language import Problem, tr
from bnquiz.language import Text as Words
from bnquiz.parameters import parameters, substitute
from bnquiz.render.answers import ran_on
from bnquiz.render.blocks import ending_view
from bnquiz.snippets import is_notebook
from bnquiz.text import printable
from bnquiz.tui.base.editor import Editor
from bnquiz.tui.base.form import Form
from bnquiz.tui.base.keys import Key
from bnquiz.tui.base.output import Output
from bnquiz.tui.base.page import Page
from bnquiz.tui.base.trace_page import trace_key
from bnquiz.tui.base.widgets import View
from bnquiz.tui.playground import buffers
from bnquiz.tui.playground.buffers import Buffer

_MAX_TRANSLATED = 20_000  # characters


class Playground(Page):
    AUTO_FOCUS = "Editor"

    def __init__(self, buffer: Buffer) -> None:
        super().__init__()
        self._buffer = buffer
        self._editor = Editor(self._buffer.text, Draft(self._buffer.draft))
        self._output = Output(self._ended, self._keep_up, self._worded)
        self._pane = VerticalScroll(id="results")
        self._job: Job | None = None
        self._lines_drawn: tuple[str, str] | None = None
        self._asked = False  # whether the learner started the run

    def heading(self) -> str:
        edited = tr(" (edited)", "（已修改）") if self._editor.is_edited else ""
        return f"{tr('Playground', '实验台')} · {printable(self._buffer.name)}{edited}"

    def body(self) -> ComposeResult:
        self._state = View(self._draw_state, id="run-state")
        with Container(id="bench"):
            yield self._editor
            with Vertical(id="run"):
                yield self._state
                with self._pane:
                    yield self._output
                    yield View(self._draw_ending)

    def keys(self) -> list[Key]:
        stops = self._output.is_busy and not (self.selections or self._editor.selected_text)
        pane = tr("Output", "输出") if self.focused is self._editor else tr("Code", "代码")
        return [
            Key("ctrl+r", tr("Run", "运行"), self._run),
            Key("ctrl+t ctrl+c" if stops else "ctrl+t", tr("Stop", "停止"), self._output.stop),
            trace_key(self.app, self._current_job),
            Key("f6", pane, self._switch_pane),
            Key("ctrl+s", tr("Save", "保存"), self._save),
            Key("ctrl+f", tr("Find", "查找"), self._find),
            Key("f5", tr("Reset", "重置"), self._editor.reset, in_bar=self.size.width >= 90),
            Key("ctrl+o", "$EDITOR", self._editor.edit_outside, in_bar=self.size.width >= 110),
            Key("ctrl+z", tr("Undo", "撤销"), self._editor.undo, in_bar=False),
            Key("ctrl+y", tr("Redo", "重做"), self._editor.redo, in_bar=False),
        ]

    def redraw(self) -> None:
        self._lines_drawn = None
        super().redraw()

    def on_mount(self) -> None:
        if not self._buffer.is_file:
            self.call_after_refresh(lambda: self.run_worker(self._warm_up()))

    def on_text_area_changed(self) -> None:
        """Most keys change neither line, and a redraw would lay out the whole page."""
        if (lines := (self.heading(), self._draw_state().plain)) != self._lines_drawn:
            self._lines_drawn = lines
            self._state.redraw()
            self.query_one("#title", View).redraw()

    async def _warm_up(self) -> None:
        """The app's own scripts get its device and run at once. The learner's code waits."""
        ready = await self.app.wait_for(self.app.lab.start())
        if ready and self._job is None:
            unfit = why_not_on(ready.device, self._editor.original)
            self._place_on("cpu" if unfit else ready.device)
            if not self._editor.is_edited:
                self._run(asked=False)

    def _place_on(self, device: str) -> None:
        editor, before = self._editor, parameters(self._editor.original).get("device")
        if before not in (None, device) and not self._buffer.is_file:
            editor.original = substitute(editor.original, {"device": device})
            if parameters(editor.source).get("device") == before and not editor.is_restored:
                editor.rewrite(substitute(editor.source, {"device": device}))

    def _current_job(self) -> Job:
        own = self._buffer.is_file or self._editor.is_edited
        name = self._buffer.filename
        return Job(self._editor.source, name, own, echo="last", reusable=is_built_in(Path(name)))

    def _run(self, asked: bool = True) -> None:
        self._job, self._asked = self._current_job(), asked
        self._output.start(self._job)
        self._pane.scroll_home(animate=False)
        self.redraw()

    def _ended(self) -> None:
        result = self._output.result
        assert self._job and result
        if result.source != self._job.source:  # the lab moved it to another device
            self._place_on(parameters(result.source)["device"])
        self.redraw()
        if result.failure:
            self.call_after_refresh(self._pane.scroll_end, animate=False)
            place = rf'File "{re.escape(self._job.filename)}", line (\d+)'
            lines = re.findall(place, result.failure.traceback)
            if lines and self._asked and self._editor.source == result.source:
                self._editor.go_to_line(int(lines[-1]))

    def _worded(self, blocks: list[Block]) -> list[Block]:
        """An edit can make the script print a flood, which is too slow to translate."""
        return [
            replace(block, text=worded(block.text, self._buffer.printed))
            if isinstance(block, Printed) and len(block.text) <= _MAX_TRANSLATED
            else block
            for block in blocks
        ]

    def _keep_up(self) -> None:
        """Follow a stream, unless the learner has scrolled away from its end."""
        if self._output.is_busy and self._pane.scroll_y >= self._pane.max_scroll_y:
            self.call_after_refresh(self._pane.scroll_end, animate=False)

    def _draw_state(self) -> Text:
        result = self._output.result
        if self._output.is_busy:
            return Text(tr("… running", "… 正在运行"), "yellow")
        if result is None:
            restored = tr("Your unsaved edits are back. ", "已恢复你未保存的修改。")
            hint = tr("ctrl+r runs the code.", "按 ctrl+r 运行。")
            return Text(restored * self._editor.is_restored + hint, "dim")
        sign = ("✗ ", "bold red") if result.failure else ("✓ ", "bold green")
        stale = tr(" · code changed since", " · 之后代码有改动")
        changed = self._editor.source != result.source
        return Text.assemble(sign, ran_on(result), (stale * changed, "yellow"))

    def _draw_ending(self) -> Text | None:
        if self._job and self._output.result and not self._output.is_busy:
            return ending_view(self._output.result, self._job.filename)
        return None

    def _switch_pane(self) -> None:
        to_output = self.focused is self._editor
        self.query_one("#bench").set_class(to_output, "-output")
        self.set_focus(self._pane if to_output else self._editor)

    def _find(self) -> None:
        from bnquiz.tui.playground.library import script_finder

        self.app.push_screen(
            script_finder(self.app.bank, lambda b: self.replace_with(Playground(b)))
        )

    def _save(self) -> None:
        buffer, trouble = self._buffer, None
        path = Path(buffer.filename)
        if buffer.is_file and not is_notebook(path):  # its cells are saved as a script
            try:
                self._save_over(path)
                return
            except Problem as problem:
                trouble = problem
        name = buffer.filename if buffer.is_file else buffer.name
        name = str(path.with_suffix(".py")) if is_notebook(path) else name
        title, warned = Words("Save as", "另存为"), set[Path]()
        request = Words(
            "A file name or a path. A bare name goes in the current folder.",
            "输入文件名或路径。只写文件名则保存到当前目录。",
        )
        form = Form(
            title, request, lambda typed: self._save_to(_path(typed, warned)), name, trouble
        )
        self.app.push_screen(form)

    def _save_over(self, path: Path) -> None:
        if read_source(path) != self._buffer.text:
            raise Problem(
                f"{path} has changed since you opened it.", f"{path} 在你打开之后被改动过。"
            )
        self._save_to(path)

    def _save_to(self, path: Path) -> None:
        self._buffer = buffers.save(path, self._editor.source)
        self._editor.settle()
        self._editor.draft = Draft(self._buffer.draft)
        self.notify(printable(tr(f"Saved {path}", f"已保存 {path}")), markup=False)
        self.redraw()


def _path(typed: str, warned: set[Path]) -> Path:
    name = os.path.expanduser(typed.strip())  # noqa: PTH111 (never raises)
    if os.path.isdir(path := Path(name)) or name.endswith(os.sep) or name == "-":  # noqa: PTH112
        raise Problem("Give the file a name.", "请输入文件名。")
    if os.path.lexists(path) and path not in warned:
        warned.add(path)
        raise Problem(
            f"{path} exists. Press enter again to replace it.",
            f"{path} 已存在。再按一次回车将覆盖它。",
        )
    return path
