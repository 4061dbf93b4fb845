"""bnquiz export"""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bnquiz.cli.group import main
from bnquiz.cli.help import option
from bnquiz.cli.options import Options, core_option, shared, topic_option
from bnquiz.cli.terminal import progress_bar
from bnquiz.language import Problem, tr

if TYPE_CHECKING:
    from bnquiz.bank.question import Question
    from bnquiz.export.notes import Note


@main.command(
    zh="导出两页考前速览、Markdown 或 Anki 卡组。\n\n"
    "答案都是当场实测的。FILE 写 - 表示标准输出。有题目未能导出时，退出码为 3。"
)
@click.argument("kind", type=click.Choice(["brief", "markdown", "anki"]))
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@topic_option
@core_option
@option(
    "--missed",
    is_flag=True,
    help="Only what you have missed at some time.",
    zh="只导出答错过的内容。",
)
@option(
    "--force",
    is_flag=True,
    help="Replace FILE even if it is not an unchanged export.",
    zh="即使 FILE 不是未经改动的导出文件，也覆盖它。",
)
@shared("seed", "device")
def export(
    options: Options,
    kind: str,
    file: Path,
    topic: str | None,
    core: bool,
    missed: bool,
    force: bool,
) -> None:
    """Write a two-page brief, Markdown or an Anki deck.

    Answers are measured now. FILE may be - for standard output. Exits with 3 if a question had to
    be left out.
    """
    from bnquiz.export.seal import destination, sealed
    from bnquiz.text import counted

    questions = options.chosen(options.bank.askable(topic), core)
    if kind == "brief":
        from bnquiz.export.brief import brief

        with destination(file, False, force) as output:
            output.write(sealed(brief(options.coach(), questions, missed).encode()))
        click.echo(
            tr(f"Wrote the brief to {file}.", f"已将考前速览写入 {file}。"), err=str(file) == "-"
        )
        return
    if missed:
        cards = options.history.cards()
        questions = [q for q in questions if q.id in cards and cards[q.id].ever_missed]
    if kind == "anki" and find_spec("genanki") is None:
        command = f"{sys.executable} -m pip install genanki"
        raise Problem(
            f"An Anki deck needs the extra `anki`. Install it with: {command}",
            f"导出 Anki 牌组需要可选依赖 `anki`，安装命令：{command}",
        )
    with destination(file, kind == "anki", force) as output:
        notes = _notes(options, questions)
        if not notes:
            raise Problem("There is nothing to export.", "没有可导出的题目。")
        if kind == "anki":
            from bnquiz.export.anki import anki_deck

            output.write(sealed(anki_deck(notes, options.bank)))
        else:
            from bnquiz.export.markdown import cheat_sheet

            output.write(sealed(cheat_sheet(notes, options.bank).encode()))
    done = tr(
        f"Wrote {counted(len(notes), 'question')} to {file}.",
        f"已将 {len(notes)} 道题写入 {file}。",
    )
    click.echo(done, err=str(file) == "-")
    sys.exit(0 if len(notes) == len(questions) else 3)


def _notes(options: Options, questions: "list[Question]") -> "list[Note]":
    from bnquiz.export.notes import Note, measure
    from bnquiz.lab.lab import PARALLEL

    notes = []
    with progress_bar(tr("Measuring the answers", "正在实测答案")) as on_progress:
        for done, found in enumerate(
            measure(questions, options.lab(PARALLEL, reused=PARALLEL), options.seed), 1
        ):
            on_progress(done, len(questions))
            if isinstance(found, Note):
                notes.append(found)
            else:
                id, why = found.question.id, found.reason
                print(tr(f"Left out {id}: {why}", f"未导出 {id}：{why}"), file=sys.stderr)
    return notes
