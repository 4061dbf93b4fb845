"""bnquiz run, bnquiz play"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from bnquiz.cli.group import main
from bnquiz.cli.help import option
from bnquiz.cli.options import Options, Positive, complete_id, names_a_file, shared
from bnquiz.cli.terminal import console, need_terminal, open_app, print_json
from bnquiz.language import Problem, Text, tr
from bnquiz.parameters import configure, substitute

if TYPE_CHECKING:
    from bnquiz.lab.events import Job
    from bnquiz.lab.result import Block, Result
    from bnquiz.lab.trace import Trace
    from bnquiz.tui.playground.buffers import Buffer


@main.command(
    zh="运行脚本，显示输出和图表。\n\n如果是找 bug 题，就运行有问题的程序，并实测它的症状。"
)
@click.argument("target", metavar="ID|FILE|-", shell_complete=complete_id)
@option(
    "--timeout",
    metavar="S",
    type=Positive(1_000_000),
    help="Stop after this many seconds (default: 60 without progress).",
    zh="运行多少秒后停止（默认：60 秒没有进展）。",
)
@option(
    "--trace",
    is_flag=True,
    help="Show what each BatchNorm layer did.",
    zh="显示每个 BatchNorm 层做了什么。",
)
@shared("seed", "set", "device", "json")
def run(options: Options, target: str, timeout: float | None, trace: bool) -> None:
    """Run a script, and print its output and plots.

    Of a bug hunt, it runs the faulty program and measures its symptom.
    """
    from bnquiz.lab.events import NO_DEVICE

    job = replace(_job(options, target, timeout), trace=trace)
    lab = options.lab(spares=0, device=NO_DEVICE if job.own_code else "auto")
    symptom, worded = _measuring_symptom(options, target), _wording(options, target)
    if job.own_code and options.device:
        job = replace(job, source=substitute(job.source, {"device": lab.start().result().device}))
    if not options.json:
        from bnquiz.cli.streaming import run_and_print

        result = run_and_print(lab, job, worded)
        if not job.own_code:  # the learner's code says for itself where it runs
            click.echo(tr(f"Ran on {result.device}.", f"运行设备：{result.device}。"), err=True)
        if result.trace or symptom:
            _print_findings(options, result, symptom)
    else:
        result = lab.run(job)
        result = replace(result, blocks=worded(result.blocks))
        print_json(
            {
                "ok": result.failure is None,
                "stdout": result.text(),
                "stderr": result.text("stderr"),
                "error": str(result.failure) if result.failure else None,
                "values": result.values,
                "device": result.device,
                "seconds": result.seconds,
                "notes": [str(note) for note in result.notes],
            }
            | ({"trace": _trace_json(result.trace)} if result.trace else {})
            | ({"symptom": str(symptom())} if symptom else {})
        )
    sys.exit(result.failure is not None)


def _job(options: Options, target: str, timeout: float | None) -> "Job":
    from bnquiz.lab.events import Job
    from bnquiz.snippets import read, read_code

    if names_a_file(target):
        source = read_code(Path(target))
        if options.overrides or options.seed is not None:
            source, _ = configure(read(source).code, options.seed, options.overrides)
        return Job(source, "<stdin>" if target == "-" else target, True, timeout, until_exit=True)
    from bnquiz.grading.kinds import kind_of

    return replace(kind_of(options.variant(target)).job_to_show(), seconds=timeout)


def _wording(options: Options, target: str) -> "Callable[[list[Block]], list[Block]]":
    """What a script of the bank prints is shown in the learner's language."""
    if names_a_file(target):
        return list
    from bnquiz.grading.kinds import kind_of

    return partial(kind_of(options.variant(target)).worded, every_option=True)


def _measuring_symptom(options: Options, target: str) -> Callable[[], Text] | None:
    """Of a bug hunt. It is measured in a process of its own, while the program runs."""
    if names_a_file(target):
        return None
    from bnquiz.grading.hunt import HuntKind
    from bnquiz.grading.kinds import kind_of

    if not isinstance(hunt := kind_of(options.variant(target)), HuntKind):
        return None
    run = options.lab(spares=0).submit(hunt.job_for_symptom())
    return lambda: hunt.symptom(run.future.result())


def _print_findings(options: Options, result: "Result", symptom: Callable[[], Text] | None) -> None:
    from bnquiz.render.hunted import symptom_view
    from bnquiz.render.traced import trace_view

    if symptom:
        console().line()
        console().print(symptom_view(symptom()))
    if result.trace:
        console().line()
        console().print(trace_view(result.trace, options.bank))


def _trace_json(trace: "Trace") -> dict[str, Any]:
    from bnquiz.render.traced import trace_json

    return trace_json(trace)


@main.command(zh="边改边运行脚本，旁边显示输出。")
@click.argument("target", metavar="[ID|FILE]", required=False, shell_complete=complete_id)
@shared("seed", "set", "device")
def play(options: Options, target: str | None) -> None:
    """Edit and run a script, beside its output."""
    buffer = _buffer(options, target)
    need_terminal("bnquiz run ID|FILE")
    from bnquiz.tui.playground.bench import Playground

    open_app(options, lambda: Playground(buffer))


def _buffer(options: Options, target: str | None) -> "Buffer":
    from bnquiz.tui.playground import buffers

    chosen = options.seed is not None or bool(options.overrides)
    if target and not names_a_file(target):
        variant = options.variant(target)
        return buffers.of_variant(variant, None if chosen else buffers.latest_draft(target))
    if chosen:
        raise Problem(
            "--seed and --set need an id. Change a file's values in the editor.",
            "--seed 和 --set 需要配合 id 使用。文件里的值请直接在编辑器中修改。",
        )
    if target == "-":
        raise Problem("To run standard input, use: bnquiz run -", "运行标准输入请用：bnquiz run -")
    return buffers.of_file(Path(target)) if target else buffers.scratch()
