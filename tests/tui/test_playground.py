import contextlib
import os
import shlex
import subprocess
import sys

import pytest
from conftest import COPIED, posix_only
from textual import events

from bnquiz.bank.load import BUILT_IN
from bnquiz.bank.variant import draw
from bnquiz.history import drafts
from bnquiz.language import Problem, tr
from bnquiz.tui.base.editor import Editor
from bnquiz.tui.playground import buffers
from bnquiz.tui.playground.bench import Playground

ID = "running-mean-one-step"


def editor(ui):
    return ui.app.screen.query_one(Editor)


@pytest.fixture
def play(drive, tmp_path):
    """Opens mine.py, having written this source to it."""

    def play(source=None, size=(80, 24)):
        if source is not None:
            play.path.write_text(source, "utf-8")
        return drive(lambda: Playground(buffers.of_file(play.path)), size)

    play.path = tmp_path / "mine.py"
    return play


async def test_the_scratch_script_runs_and_its_plot_follows_a_resize(drive, lang):
    async with drive(lambda: Playground(buffers.scratch()), (120, 40)) as ui:
        await ui.see("▲ running")
        await ui.see(tr("Mean", "均值"))
        await ui.pilot.resize_terminal(40, 12)
        await ui.press("f6", "end")
        await ui.see("60")
        assert "import" not in ui.text


async def test_a_script_of_the_bank_prints_in_the_learners_language(drive, bank, lang):
    async with drive(lambda: Playground(buffers.of_variant(draw(bank.get(ID))))) as ui:
        await ui.see(
            tr("batch mean 10, running_mean 0 -> 1", "batch 均值为 10，running_mean 从 0 变为 1")
        )


async def test_indentation(play):
    async with play("") as ui:
        await ui.press(*"if x:", "enter", *"pass", "enter", "a", "shift+up", "tab", "shift+tab")
        assert editor(ui).text == "if x:\n    pass\na"
        await ui.press("tab")
        assert editor(ui).text == "if x:\n        pass\n    a"
        await ui.press("down", "end", "enter", "tab", "backspace", "b")
        assert editor(ui).text.endswith("\n    a\n    b")


async def test_a_paste_goes_in_once_and_as_it_is(play):
    async with play("") as ui:
        ui.app.post_message(events.Paste("if x:\r    y = '\x1b[2J'"))
        await ui.see("y = ")
        assert editor(ui).text == "if x:\n    y = '\x1b[2J'" and "\x1b" not in ui.text


async def test_an_error_points_at_the_edited_line(play, lang):
    async with play("x = 1\n1 / 0\n") as ui:
        await ui.press("enter", "ctrl+r")
        await ui.see('File "mine.py", line 3')
        assert editor(ui).cursor_location == (2, 0)


async def test_output_streams_and_a_run_can_be_stopped(play, lang):
    async with play("print('x[i]', 6 * 7)\nwhile True: pass\n") as ui:
        await ui.press("ctrl+r")
        await ui.see("x[i] 42")
        await ui.press("ctrl+c")
        await ui.see(tr("Stopped.", "已停止。"))


async def test_a_megabyte_of_output_shows_both_ends(play):
    async with play("for i in range(100_000): print('line', i)") as ui:
        await ui.press("ctrl+r")
        await ui.see("✓")
        await ui.see("line 99999")
        await ui.press("f6", "home")
        await ui.see("line 0")


async def test_a_file_changes_only_when_saved(play):
    async with play("a\n") as ui:
        await ui.press("b")
        assert [drafts.text_of(name) for name in buffers.kept()] == ["ba\n"]
    assert play.path.read_text() == "a\n"
    async with play() as ui:
        await ui.see("unsaved edits are back")
        await ui.press("f5")
        assert editor(ui).text == "a\n"
        await ui.press("ctrl+z", "ctrl+s")
        assert play.path.read_text() == "ba\n" and not buffers.kept()


async def test_a_change_made_elsewhere_is_neither_hidden_nor_overwritten(play, lang):
    async with play("a\n") as ui:
        await ui.press("b")
        play.path.write_text("theirs\n")
        await ui.press("ctrl+s")
        await ui.see(tr("Save as", "另存为"))
        await ui.press("enter")
        assert play.path.read_text() == "theirs\n"
    async with play() as ui:
        assert editor(ui).text == "theirs\n"
        await ui.press("ctrl+f", "enter")
        await ui.until(lambda: "ba" in ui.text and editor(ui).text == "ba\n")


async def test_try_it_shows_its_own_numbers_and_keeps_the_earlier_draft(drive, bank):
    first, second = (draw(bank.get(ID), overrides={"momentum": m}) for m in (0.25, 0.75))
    script = bank.get(ID).script()
    async with drive(lambda: Playground(buffers.of_variant(first))) as ui:
        await ui.press("#")
        ui.app.try_it(second)
        await ui.see("✓")
        assert "momentum = 0.75" in editor(ui).text and not editor(ui).is_edited
    kept = drafts.text_of(buffers.latest_draft(ID))
    assert kept.startswith("#") and "momentum = 0.25" in kept
    assert bank.get(ID).script() == script


async def test_the_device_shown_is_the_device_run(drive, lab):
    device = lab.start().result().device
    sheet = buffers.Buffer("s.py", 'device = "meta"\nprint("ran on", device)\n', "play-s@")
    async with drive(lambda: Playground(sheet)) as ui:
        await ui.see(f"ran on {device}")
        assert f'device = "{device}"' in ui.text and not buffers.kept()
        editor(ui).rewrite(sheet.text)
        await ui.press("ctrl+r")
        await ui.see("ran on meta")


async def test_find_then_save_a_copy(drive, lang, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (copy := tmp_path / f"{ID}.py").write_text("mine")
    async with drive(lambda: Playground(buffers.scratch())) as ui:
        await ui.press("ctrl+f", *ID, "enter")
        await ui.see(f"{ID}.py")
        await ui.press("ctrl+s", "enter")
        await ui.see(tr("exists", "已存在"))
        assert copy.read_text() == "mine"
        await ui.press("enter")
        assert copy.read_text("utf-8") == editor(ui).text != "mine"


@pytest.mark.parametrize("works", [True, False])
async def test_an_outside_editor(play, monkeypatch, works):
    append = "import sys; open(sys.argv[1], 'a').write('b')"
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    command = join([sys.executable, "-c", append]) if works else "no-such-editor"
    monkeypatch.setenv("VISUAL", command)
    async with play("a") as ui:
        monkeypatch.setattr(ui.app, "suspend", contextlib.nullcontext)
        await ui.press("ctrl+o")
        assert editor(ui).text == ("ab" if works else "a")
        assert len(ui.app._notifications) == (not works)


async def test_a_draft_that_cannot_be_kept_is_reported_once(play, home):
    home.mkdir(exist_ok=True)
    (home / "drafts").write_text("a file in the folder's place")
    async with play("") as ui:
        await ui.press(*"abc")
        [notice] = ui.app._notifications
        assert "will not be kept" in notice.message and editor(ui).text == "abc"


def test_a_file_that_is_open_elsewhere_can_be_saved(tmp_path):
    (path := tmp_path / "open.py").write_text("the old text")
    with path.open():
        buffers.save(path, "new")
    assert path.read_text() == "new" and not list(tmp_path.glob("*.tmp"))


@posix_only
def test_saving_keeps_links_and_permissions(tmp_path):
    (real := tmp_path / "real.py").touch(0o700)
    (link := tmp_path / "link.py").symlink_to(real)
    buffers.save(link, "new")
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o700)


def test_the_bank_cannot_be_saved_into():
    with pytest.raises(Problem, match="built-in bank"):
        buffers.save(BUILT_IN / "no-such-folder" / "new.py", "")


@pytest.mark.parametrize(
    ("args", "words"),
    [([], "bnquiz run"), (["nope"], "no question"), (["nope.py"], "Cannot read")],
)
def test_play_says_what_is_wrong(cli, args, words):
    result = cli("play", *args)
    assert result.exit_code == 2 and words in result.stderr


async def test_undoing_a_paste_that_brought_a_scrollbar(drive, tmp_path):
    (path := tmp_path / "short.py").write_text("x = 1\n")
    async with drive(lambda: Playground(buffers.of_file(path))) as ui:
        ui.app.post_message(events.Paste("y = 2\n" * 40 + "last = 3"))
        await ui.see("last = 3")
        await ui.press("ctrl+z")
        await ui.see("1  x = 1")
        await ui.press("ctrl+y")
        await ui.see("last = 3")


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbfx = 1\r\ny = 2\r\n",
        "x = 'a\u2028b\x85c'\n\x0c\ny = 2".encode(),
        "# coding: gbk\nx = '均值'\n".encode("gbk"),
    ],
)
async def test_saving_changes_only_what_was_edited(play, data):
    play.path.write_bytes(data)
    async with play() as ui:
        assert not editor(ui).is_edited
        await ui.press("ctrl+s")
        assert play.path.read_bytes() == data
        await ui.press("down", "end", "z", "ctrl+s", "ctrl+z", "ctrl+y")
        assert not editor(ui).is_edited
    assert play.path.read_bytes() != data == play.path.read_bytes().replace(b"z", b"")


async def test_mixed_line_ends_survive_an_unedited_save(play):
    play.path.write_bytes(b"a\r\nb\nc\r")
    async with play() as ui:
        await ui.press("ctrl+s")
    assert play.path.read_bytes() == b"a\r\nb\nc\r"


@posix_only
async def test_a_draft_is_for_its_owner_alone(play, home):
    async with play("secret") as ui:
        await ui.press("a")
    assert [path.stat().st_mode & 0o777 for path in (home / "drafts").iterdir()] == [0o600]


async def test_an_editor_that_returns_at_once_is_followed_even_after_leaving(play, monkeypatch):
    opened = []
    monkeypatch.setattr("bnquiz.tui.base.editor._edit", opened.append)
    async with play("a") as ui:
        monkeypatch.setattr(ui.app, "suspend", contextlib.nullcontext)
        await ui.press("ctrl+o")
        opened[0].write_text("saved later")
        await ui.until(lambda: editor(ui).text == "saved later")
    opened[0].write_text("saved after quitting")
    async with play() as ui:
        assert editor(ui).text == "saved after quitting"


async def test_output_can_be_copied_while_the_run_goes_on(play):
    async with play("print('均值', 'is', 6 * 7)\nwhile True: pass\n") as ui:
        await ui.press("ctrl+r")
        await ui.drag("值 is", "42")
        await ui.press("ctrl+c")
        assert ui.app.clipboard == "值 is 42" and "running" in ui.text
        await ui.until(lambda: "值 is 42" in COPIED)


async def test_every_action_has_a_way_in_without_a_function_key(play):
    async with play("a") as ui:
        await ui.press("b", "ctrl+underscore")
        for words in ("f5", "f6", "ctrl+f", "ctrl+q", "f2"):
            await ui.see(words)
        row = next(line for line in ui.text.split("\n") if "Reset" in line)
        await ui.press(row.split()[0])
        await ui.until(lambda: editor(ui).text == "a")
