"""One question on screen, from its prompt to its verdict. Every mode asks through this."""

from collections.abc import Callable
from typing import Literal

from rich.console import Group, RenderableType
from textual.app import ComposeResult
from textual.containers import Container
from textual.widget import Widget

from bnquiz.bank.variant import Variant
from bnquiz.grading.kinds import kind_of
from bnquiz.grading.verdict import Verdict
from bnquiz.history.drafts import Draft
from bnquiz.lab.result import Result
from bnquiz.lab.run import Run
from bnquiz.language import Problem, Text, tr
from bnquiz.render.layout import plain
from bnquiz.render.prose import Prose, code
from bnquiz.text import printable
from bnquiz.tui.ask.boxes import AnswerBox, ChoiceBox, NumberBox
from bnquiz.tui.base.keys import Key
from bnquiz.tui.base.page import Page
from bnquiz.tui.base.widgets import Scroller, View

Draw = Callable[[], RenderableType | None]
Stage = Literal["opening", "asking", "waiting", "answered"]


class Panel(Container):
    def __init__(
        self,
        page: Page,
        variant: Variant,
        box: AnswerBox | None,
        above: Draw,
        below: Draw,
        top: Draw | None = None,
    ) -> None:
        """`above` and `below` go on either side of the answer box. `top` replaces the prompt."""
        super().__init__()
        self.variant, self.box, self._page = variant, box, page
        self.stage: Stage = "opening"
        self.is_coding = box is not None and variant.question.is_coding
        self.above, self._draw_below = View(above), below
        self._below = View(lambda: None if self._objection else below())  # it is of an earlier try
        self._top = View(top or (lambda: Prose(variant.prompt)))
        self._scroller = Scroller(can_focus=False)
        self._script = Scroller(View(self._draw_script), can_focus=False, classes="script")
        self._notice = View(self._draw_notice, classes="warning")
        self._objection: Text | None = None  # why the last answer was turned back
        self._run: Run | None = None

    @property
    def typed(self) -> str:
        return self.box.text() if self.box and self.stage != "opening" else ""

    def compose(self) -> ComposeResult:
        asked, result = [self._top, self.above], [self._notice, self._below]
        if self.variant.question.faults:
            from bnquiz.tui.ask.hunting import Symptom

            asked.insert(0, Symptom(self.variant))
        with self._scroller:
            if self.is_coding:  # the prompt is long, and was read long ago
                yield from (*result, *asked)
            else:
                yield from (*asked, *([self.box] if self.box else []), *result)
        if self.box and self.is_coding:
            yield self.box
        elif self.variant.question.is_quick:
            yield self._script

    async def open_in(self, parent: Widget) -> None:
        """Take the place of the panel that is there."""
        with self._page.app.batch_update():
            await parent.remove_children(Panel)
            await parent.mount(self, before=0 if parent.children else None)

    def on_mount(self) -> None:
        self.begin()

    def begin(self) -> None:
        self.set_stage("asking")
        if self.box and self.variant.question.is_quick:
            self.call_after_refresh(self._measuring)  # the script runs while the learner reads

    def on_unmount(self) -> None:
        if self._run:
            self._run.cancel()

    def scroll_keys(self) -> list[Key]:
        scroll = self._scroller
        # The editor has the arrows, and leaves little room for a long task.
        more = tr("Read on", "翻看题目") if self.has_class("-coding") else ""
        keys = [
            Key("pagedown", more, scroll.scroll_page_down),
            Key("pageup", "", scroll.scroll_page_up),
        ]
        arrows = [Key("down", "", scroll.scroll_down), Key("up", "", scroll.scroll_up)]
        return keys if self.box and self.stage == "asking" else keys + arrows

    def set_stage(self, stage: Stage) -> None:
        self.stage = stage
        self._page.set_focus(None)
        if self.box:
            self.box.display = stage != "answered"
            self.set_class(self.is_coding and self.box.display, "-coding")
            if stage == "asking":
                self.box.take_focus()
        self.set_class(self._result_to_show() is not None, "-measured")
        self._page.redraw()
        if stage == "answered":
            self.call_after_refresh(self.show_below)
        elif self._notice.display:
            self.call_after_refresh(self._notice.scroll_visible)

    def show_below(self) -> None:
        """Scroll only if a long prompt leaves too little of what follows it in view."""
        top, height = self._below.virtual_region.y, self._scroller.size.height
        self._scroller.scroll_to(y=top - 1 if top > height * 2 // 3 else 0, animate=False)

    def submit(self, then: Callable[[Verdict], None]) -> None:
        """Grade what is in the box. What cannot be read is turned back, and `then` not called."""
        text, self._objection = self.typed, None

        def settle(result: Result) -> None:
            verdict = kind_of(self.variant).grade(text, result)
            if verdict.outcome == "invalid":
                self._turn_back(verdict.message)
            else:
                then(verdict)

        try:
            job = kind_of(self.variant).job_to_grade(text)
        except Problem as problem:
            self._turn_back(problem.text)
            return
        if self.is_coding:
            self._run = self._page.app.lab.submit(job)
        self.measure(settle)

    def measure(self, then: Callable[[Result], None]) -> None:
        """At once if the script has run, and otherwise after a visible wait."""
        run, self._objection = self._measuring(), None

        async def wait() -> None:
            # Textual removes a panel's children some time before it cancels this.
            if (result := await self._page.app.wait_for(run.future)) and self.is_running:
                then(result)

        if run.future.done() and not run.future.exception():
            then(run.future.result())
        else:
            self.set_stage("waiting")
            self.run_worker(wait())

    def holds_on(self) -> bool:
        """Whether to stay for an answer that is still being checked. If so, it says why."""
        if is_waiting := self.stage == "waiting":
            self.notify(tr("Your answer is still being checked.", "你的答案还在核对中。"))
        return is_waiting

    def _measuring(self) -> Run:
        self._run = self._run or self._page.app.lab.submit(kind_of(self.variant).job())
        return self._run

    def _turn_back(self, message: Text | None) -> None:
        self._objection = message
        self.set_stage("asking")

    def _result_to_show(self) -> Result | None:
        is_shown = (
            self.stage == "answered" and self.variant.question.is_quick and self._draw_below()
        )
        return (
            self._run.future.result()
            if is_shown and self._run and self._run.future.done()
            else None
        )

    def _draw_script(self) -> RenderableType | None:
        """On a wide screen, beside what it measured."""
        result = self._result_to_show() if self._page.has_class("-wide") else None
        title = plain(self.variant.question.script_path.name, "dim")
        return Group(title, code(result.source)) if result else None

    def on_resize(self) -> None:
        for view in self._script.query(View):
            view.redraw()

    def _draw_notice(self) -> str | None:
        if self.stage == "waiting":
            return tr("… Waiting for torch to check it.", "… 正在等待 torch 实测。")
        return f"! {printable(str(self._objection))}" if self._objection else None


class Asking(Page):
    """Subclasses say what follows an answer: `graded` for a verdict, `explained` for words."""

    AUTO_FOCUS = ""

    def __init__(self, first: Variant) -> None:
        super().__init__()
        self._table = Container()
        self.panel = self._panel_for(first)

    @property
    def variant(self) -> Variant:
        return self.panel.variant

    def box_for(self, variant: Variant) -> AnswerBox | None:
        return box_for(variant)

    def top(self) -> RenderableType | None:
        return Prose(self.variant.prompt)

    def graded(self, verdict: Verdict) -> None:
        raise NotImplementedError

    def explained(self, words: str) -> None:
        raise NotImplementedError

    def above_answer(self) -> RenderableType | None:
        return None

    def below_answer(self) -> RenderableType | None:
        return None

    def body(self) -> ComposeResult:
        with self._table:
            yield self.panel

    def keys(self) -> list[Key]:
        box, keys = self.panel.box, self.panel.scroll_keys()
        if box is None or self.panel.stage != "asking":
            return keys
        label = tr("Judge", "评测") if self.panel.is_coding else tr("Answer", "作答")
        return [Key(box.submit_key, label, self.submit), *box.keys(), *keys]

    def ask(self, variant: Variant) -> None:
        self.panel = self._panel_for(variant)
        self.call_next(self.panel.open_in, self._table)

    def submit(self) -> None:
        if self.variant.question.is_spoken:
            self.explained(self.panel.typed)
        else:
            self.panel.submit(self.graded)

    def _panel_for(self, variant: Variant) -> Panel:
        box = self.box_for(variant)
        return Panel(self, variant, box, self.above_answer, self.below_answer, self.top)


def box_for(variant: Variant, draft: Draft | None = None, typed: str = "") -> AnswerBox:
    """Those of many lines are imported when they are needed, since TextArea is slow to import."""
    box = variant.question.spec.box
    assert box
    match box:
        case "line":
            return NumberBox(variant, typed)
        case "options":
            return ChoiceBox(variant, typed)
        case "code" if variant.question.faults:
            from bnquiz.tui.ask.hunting import HuntBox

            return HuntBox(variant, draft, typed)
        case "code":
            from bnquiz.tui.ask.code_box import CodeBox

            return CodeBox(variant, draft, typed)
        case "words":
            from bnquiz.tui.ask.words_box import WordsBox

            return WordsBox(variant, draft, typed)
