"""bnquiz explain"""

import shlex
import sys
from typing import TYPE_CHECKING

import click

from bnquiz.cli.group import main
from bnquiz.cli.options import Options, complete_topic, shared
from bnquiz.cli.terminal import console, has_terminal, open_app
from bnquiz.language import tr

if TYPE_CHECKING:
    from bnquiz.bank.variant import Variant
    from bnquiz.lab.lab import Lab


@main.command(zh="阅读讲解，动手做其中的实验。\n\n接到管道时，输出讲解和各实验的结果。")
@click.argument("topic", required=False, shell_complete=complete_topic)
@shared("seed", "device")
def explain(options: Options, topic: str | None) -> None:
    """Read a lesson, and play with its experiments.

    Piped, it prints the lesson with the output of its experiments.
    """
    from bnquiz.bank.lesson import lesson, with_lessons

    bank = options.bank
    if topic:
        lesson(
            bank, topic := bank.topic_id(topic)
        )  # a wrong name is refused before the screen opens
    if has_terminal():
        from bnquiz.tui.lessons.lesson_page import Lesson, Lessons

        open_app(options, lambda: Lesson(topic) if topic else Lessons(bank))
    elif topic:
        _print_lesson(options, topic)
    else:
        for name in with_lessons(bank):
            click.echo(f"{name:18} {bank.topics[name].title}")


def _print_lesson(options: Options, topic: str) -> None:
    from bnquiz.bank.claims import numbered, raised
    from bnquiz.bank.lesson import lesson
    from bnquiz.render.answers import question_view
    from bnquiz.render.prose import Prose

    out, lab, failed = console(), options.lab(spares=1), False
    for passage in lesson(options.bank, topic):
        out.print(Prose(numbered(passage.text)))
        for number, id in enumerate(passage.proofs, 1):
            out.print(f"{raised(number)} bnquiz run {id}", style="dim")
        for variant in map(options.variant, passage.embeds):
            out.print()
            if variant.question.spec.box:
                out.print(question_view(variant))
                out.print(f"$ bnquiz quiz {variant.question.id}", style="dim")
            else:
                failed |= not _print_experiment(lab, variant)
        out.print()
    out.print(f"{tr('Be quizzed: ', '来测一测：')}bnquiz quiz --topic {topic}")
    sys.exit(failed)


def _print_experiment(lab: "Lab", variant: "Variant") -> bool:
    """Whether it ran to its end."""
    from bnquiz.figures.figure import Progress
    from bnquiz.grading.kinds import kind_of
    from bnquiz.render.answers import explanation, ran_on
    from bnquiz.render.blocks import ending_view, gap_after, output_view
    from bnquiz.render.layout import plain
    from bnquiz.render.prose import Prose

    out, question, job = console(), variant.question, kind_of(variant).job()
    values = (shlex.quote(f"{name}={variant.params.get(name)}") for name in question.controls)
    out.print(plain(f"{tr('Experiment: ', '实验：')}{question.spec.title}", "bold"))
    out.print(Prose(variant.prompt))
    seed = "" if variant.seed is None else f" --seed {variant.seed}"
    command = " --set ".join([f"\n$ bnquiz run {question.id}{seed}", *values])
    out.print(plain(command, "dim"), soft_wrap=True)
    result = lab.run(job)
    blocks = [
        block for block in kind_of(variant).worded(result.blocks) if not isinstance(block, Progress)
    ]
    out.print(output_view(blocks), *gap_after(blocks))
    if ending := ending_view(result, job.filename):
        out.print(ending)
    out.print(ran_on(result))
    if not result.failure:
        out.print(explanation(variant, result))
    return not result.failure
