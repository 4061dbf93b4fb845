"""bnquiz check"""

import sys
from pathlib import Path

import click

from bnquiz.cli.group import main
from bnquiz.cli.help import option
from bnquiz.cli.options import Options, shared
from bnquiz.cli.terminal import progress_bar
from bnquiz.language import Problem, tr


@main.command(
    zh="检查题库，并运行其中所有脚本。\n\nDIR 可以是题库、一个主题的文件夹，或一道题的 .toml 文件。"
)
@click.argument("path", metavar="[DIR]", required=False, type=click.Path(True, path_type=Path))
@option(
    "--seeds",
    default=2,
    metavar="N",
    type=click.IntRange(0, 10_000),
    help="Variants to run beside each script's own values (default 2).",
    zh="每个脚本另外再跑几组参数（默认 2）。",
)
@shared("device")
def check(options: Options, path: Path | None, seeds: int) -> None:
    """Validate a bank and run all its scripts.

    DIR is a bank, one topic's folder or one question's .toml file.
    """
    from bnquiz.bank.load import BUILT_IN
    from bnquiz.grading.proof import check
    from bnquiz.lab.lab import PARALLEL

    if path and not path.resolve().is_relative_to(BUILT_IN.resolve()):
        options.questions += (path if path.is_dir() else path.parent,)
    lab = options.lab(PARALLEL, reused=PARALLEL)
    with progress_bar(tr("Running scripts", "正在运行脚本")) as on_progress:
        questions, faults = check(options.bank, lab, path, seeds, on_progress)
    ready = lab.start().result()
    if not questions and not faults:
        raise Problem(f"There are no questions in {path}.", f"{path} 里没有题目。")
    for fault in faults:
        click.echo(str(fault))
    where = f"{' + '.join(sorted(lab.placement.used)) or ready.device}, torch {ready.torch_version}"
    click.echo(
        tr(
            f"Checked {len(questions)} on {where}. Faults: {len(faults)}.",
            f"已在 {where} 上检查 {len(questions)} 项，发现 {len(faults)} 个问题。",
        )
    )
    sys.exit(bool(faults))
