"""What all screens share: a title bar, a key bar, help, and redrawing from state."""

from string import ascii_lowercase

from rich.cells import set_cell_size
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen

from bnquiz.language import Text as Words
from bnquiz.language import tr
from bnquiz.render.layout import plain
from bnquiz.render.prose import Prose
from bnquiz.tui.base.keys import Key, KeyBar
from bnquiz.tui.base.picker import Picker
from bnquiz.tui.base.shell import WIDE, Shell
from bnquiz.tui.base.widgets import Scroller, View


class Page(Screen[None]):
    """Override `heading`, `body` and `keys`. After a change of state, call `redraw`.

    A page's keys win over a focused widget's bindings, but not over text typed into it.
    """

    app: Shell

    def heading(self) -> str:
        return ""

    def body(self) -> ComposeResult:
        yield from ()

    def keys(self) -> list[Key]:
        return []

    def leave(self) -> None:
        self.app.back()

    def replace_with(self, page: "Page") -> None:
        while self.app.screen is not self:  # help may be open on top
            self.app.pop_screen()
        self.app.switch_screen(page)

    def redraw(self) -> None:
        for view in self.query(View):  # the bars are among them
            view.redraw()

    def redraw_bars(self) -> None:
        for view in self.query("#title-bar View, KeyBar").results(View):
            view.redraw()

    def all_keys(self) -> list[Key]:
        own = self.keys()
        typing = self.focused is not None and self.focused.check_consume_key("question_mark", "?")
        shared = [
            Key("escape", tr("Back", "返回"), self.leave),
            # VS Code's terminal swallows f1, and most terminals send ctrl+/ as ctrl+underscore.
            Key(
                f"{'' if typing else '? '}ctrl+underscore ctrl+slash f1",
                tr("Help", "帮助"),
                self.show_help,
            ),
            Key("ctrl+l", tr("中文", "English"), self.app.switch_language, in_bar=False),
            Key("f2", tr("Light or dark", "浅色或深色"), self.app.switch_theme, in_bar=False),
            Key(
                "ctrl+q",
                tr("Quit (or ctrl+c twice)", "退出（或按两次 ctrl+c）"),
                self.app.exit,
                in_bar=False,
            ),
        ]
        taken = {name for key in own for name in key.names.split()}
        return own + [key for key in shared if key.names.split()[0] not in taken]

    def show_help(self) -> None:
        self.app.push_screen(Help(self))

    def compose(self) -> ComposeResult:
        # Ahead of the resize that would set it, which would style and lay out the page twice.
        self.add_class("-wide" if self.app.size.width >= WIDE else "-narrow", update=False)
        with Horizontal(id="title-bar"):
            yield View(self._draw_title, id="title")
            yield View(self.app.status, id="status")
        yield from self.body()
        yield KeyBar(self.all_keys)

    def _draw_title(self) -> Text:
        title = plain(" · ".join(filter(None, ("bnquiz", self.heading()))))
        title.no_wrap, title.overflow = True, "ellipsis"
        return title

    def action_copy_text(self) -> None:
        """The selection goes once it is copied, so that ctrl+c can stop or quit again."""
        super().action_copy_text()
        self.clear_selection()

    def on_key(self, event: events.Key) -> None:
        if self.is_active and (key := next((k for k in self.all_keys() if k.fits(event)), None)):
            event.stop()
            key.action()

    def on_paste(self, event: events.Paste) -> None:
        for picker in self.query(Picker):
            if picker.is_on_screen:
                picker.type(event.text)

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_descendant_focus(self) -> None:
        self.redraw_bars()


_JUDGING = Words(
    """\
bnquiz stores no answer key. Each question has a torch script, which runs on your device with \
your numbers; what it measures is the key.

- **Numbers** are right within 0.5%; counts and shapes must be exact. You can type `.25`, `1/4`, \
`0.9*2+0.1*5`, `sqrt(2)`, `2^3`, `1e-5`, `(2, 3)` or `2x3`. What cannot be read costs no attempt.
- **Options** are picked with their letter, the arrows or the mouse.
- **Inconclusive** means that the experiment did not show the rule that it teaches. Neither score \
nor schedule moves.
- Page Up and Page Down scroll a long question.""",
    """\
bnquiz 不保存标准答案。每道题都有一个 torch 脚本，用你这道题的数字在你的设备上运行，\
实测结果就是答案。

- **数值**误差在 0.5% 以内算对；个数和形状必须完全一致。可以输入 `.25`、`1/4`、`0.9*2+0.1*5`、\
`sqrt(2)`、`2^3`、`1e-5`、`(2, 3)` 或 `2x3`。读不懂的输入不算一次作答。
- **选项**可以用字母键、方向键或鼠标选择。
- **无法判定**表示实验没有呈现出它要讲的规律，得分和复习计划都不受影响。
- 题目较长时，用 Page Up 和 Page Down 滚动。""",
)


class Help(Page):
    """Every action can be started from here, since a terminal may swallow its own key."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._names = [key.names for key in self._actions()]  # the page may move on beneath
        letters = ascii_lowercase.replace("q", "")[: len(self._names)]
        self._menu = Picker(letters, self._row, on_pick=self._start)

    def heading(self) -> str:
        return tr("Help: a letter starts its action", "帮助：按字母执行对应的操作")

    def body(self) -> ComposeResult:
        with Scroller():
            yield self._menu
            yield View(lambda: Prose(str(_JUDGING)))

    def keys(self) -> list[Key]:
        return [*self._menu.keys(), Key("? f1 ctrl+underscore ctrl+slash q", "", self.leave)]

    def _actions(self) -> list[Key]:
        keys = [key for key in self._page.all_keys() if key.label]
        return [key for key in keys if key.action != self._page.show_help]

    def _still_offered(self, index: int) -> list[Key]:
        return [key for key in self._actions() if key.names == self._names[index]][:1]

    def _row(self, index: int) -> Text:
        return Text().join(
            Text.assemble(set_cell_size(key.label, 28), (key.caption.replace("^", "ctrl+"), "dim"))
            for key in self._still_offered(index)
        )

    def _start(self, index: int) -> None:
        self.leave()
        for key in self._still_offered(index):
            self._page.call_next(key.action)


class Menu(Page):
    def __init__(self, size: int) -> None:
        super().__init__()
        self._menu = Picker([""] * size, self.row, on_pick=self.open)

    def row(self, index: int) -> Text:
        raise NotImplementedError

    def open(self, index: int) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        with Scroller(can_focus=False):
            yield self._menu

    def keys(self) -> list[Key]:
        return self._menu.keys()
