"""A bug hunt on screen: its measured symptom, and an editor whose program can be traced."""

from bnquiz.bank.variant import Variant
from bnquiz.grading.hunt import HuntKind
from bnquiz.grading.kinds import kind_of
from bnquiz.history.submissions import Submission
from bnquiz.language import Text
from bnquiz.render.hunted import symptom_view
from bnquiz.tui.ask.code_box import CodeBox
from bnquiz.tui.base.keys import Key
from bnquiz.tui.base.shell import Shell
from bnquiz.tui.base.trace_page import trace_key
from bnquiz.tui.base.widgets import View


def _hunt(variant: Variant) -> HuntKind:
    kind = kind_of(variant)
    assert isinstance(kind, HuntKind)
    return kind


class Symptom(View):
    app: Shell

    def __init__(self, variant: Variant) -> None:
        self._hunt = _hunt(variant)
        self._symptom: Text | None = None
        super().__init__(lambda: symptom_view(self._symptom))

    def on_mount(self) -> None:
        self.call_after_refresh(lambda: self.run_worker(self._measure()))

    async def _measure(self) -> None:
        run = self.app.lab.submit(self._hunt.job_for_symptom())
        try:
            if result := await self.app.wait_for(run.future):
                self._symptom = self._hunt.symptom(result)
                self.redraw()
        finally:
            run.cancel()


class HuntBox(CodeBox):
    def keys(self) -> list[Key]:
        run, *others = super().keys()
        return [
            run,
            trace_key(self.app, lambda: _hunt(self.variant).job_to_run(self.text())),
            *others,
        ]

    def submissions(self) -> list[Submission]:
        """Those of another seed are repairs of another program."""
        return [it for it in super().submissions() if it.seed == self.variant.seed]
