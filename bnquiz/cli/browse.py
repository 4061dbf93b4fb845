"""bnquiz list, bnquiz show"""

from itertools import groupby

import click

from bnquiz.cli.group import main
from bnquiz.cli.help import option
from bnquiz.cli.options import Options, complete_id, core_option, shared, topic_option
from bnquiz.cli.terminal import console, print_json
from bnquiz.language import tr


@main.command("list", zh="搜索题库。")
@click.argument("words", nargs=-1)
@topic_option
@core_option
@option("--suspended", is_flag=True, help="Only suspended cards.", zh="只列出已暂停的卡片。")
@shared("json")
def list_(
    options: Options, words: tuple[str, ...], topic: str | None, core: bool, suspended: bool
) -> None:
    """Search the bank."""
    found = options.chosen(options.bank.search(" ".join(words), topic), core)
    if suspended:
        cards = options.history.cards()
        found = [q for q in found if q.id in cards and cards[q.id].suspended]
    if options.json:
        print_json(
            [
                {"id": q.id, "topic": q.topic, "kind": q.kind}
                | {"level": q.spec.level, "title": str(q.spec.title)}
                for q in found
            ]
        )
        return
    if not found:
        click.echo(tr("Nothing matches.", "没有匹配的题目。"), err=True)
    width = max((len(q.id) for q in found), default=0)
    is_ranked = bool(words) or core
    for name, group in groupby(found, lambda q: None if is_ranked else q.topic):
        if name:
            click.secho(f"{options.bank.topics[name].title} ({name})", bold=True)
        lines = (
            f"{'★' if q.spec.most_asked else ' '} {q.id:{width}} {q.kind:6} {q.spec.level} "
            f"{q.spec.title}"
            for q in group
        )
        click.echo("\n".join(lines))


@main.command(zh="显示一道题，不含答案。")
@click.argument("id", shell_complete=complete_id)
@shared("seed", "set", "json")
def show(options: Options, id: str) -> None:
    """Print a question, without its answer."""
    from bnquiz.grading.kinds import kind_of

    variant = options.variant(id)
    question = variant.question
    starter = variant.starter if question.is_coding else None
    if options.json:
        print_json(
            {
                "id": id,
                "kind": question.kind,
                "prompt": variant.prompt,
                "params": variant.params,
                "options": [
                    {"key": letter, "text": variant.fill(option.text)}
                    for letter, option in variant.options.items()
                ],
                "starter": starter,
                "how": kind_of(variant).how(),
            }
        )
        return
    from bnquiz.render.answers import question_view

    console().print(question_view(variant))
    if starter:  # unwrapped and unpadded, to be pasted
        click.echo(f"\n{starter}", nl=False)
