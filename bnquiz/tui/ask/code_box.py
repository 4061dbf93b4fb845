"""The box for an answer in code."""

from textual.app import ComposeResult

from bnquiz.bank.variant import Variant
from bnquiz.grading.verdict import Verdict
from bnquiz.history.drafts import Draft
from bnquiz.history.submissions import Submission
from bnquiz.language import tr
from bnquiz.tui.ask.boxes import AnswerBox
from bnquiz.tui.ask.code_pages import OwnRun, Submissions
from bnquiz.tui.base.editor import Editor
from bnquiz.tui.base.keys import Key
from bnquiz.tui.base.shell import Shell


class CodeBox(AnswerBox):
    app: Shell
    submit_key = "ctrl+r"

    def __init__(self, variant: Variant, draft: Draft | None, typed: str) -> None:
        super().__init__(variant)
        self._editor = Editor(variant.starter, draft, typed)

    def compose(self) -> ComposeResult:
        yield self._editor

    def on_mount(self) -> None:
        if self._editor.is_restored:
            self.notify(tr("This is your earlier code. f5 resets.", "这是你上次的代码，f5 重置。"))

    def text(self) -> str:
        return self._editor.source

    def recorded(self, verdict: Verdict) -> None:
        if verdict.outcome == "correct" and self._editor.draft:
            self._editor.keep()
            self._editor.draft.set_aside()

    def keys(self) -> list[Key]:
        return [
            Key("ctrl+d", tr("Run", "试运行"), self._run),
            Key("ctrl+s", tr("Submissions", "提交记录"), self._show_submissions),
            Key("ctrl+o", "$EDITOR", self._editor.edit_outside),
            Key("f5", tr("Reset", "重置"), self._editor.reset, self.app.size.width >= 100),
        ]

    def submissions(self) -> list[Submission]:
        return self.app.history.submissions(self.variant.question.id)

    def _run(self) -> None:
        self.app.push_screen(OwnRun(self.text(), self._editor.original))

    def _show_submissions(self) -> None:
        with self.app.reporting():
            earlier = self.submissions()
            if any(submission.outcome == "correct" for submission in earlier):
                self.app.history.revealed(self.variant.question.id)  # so a pass now is no recall
            self.app.push_screen(Submissions(earlier, self._editor.rewrite))
