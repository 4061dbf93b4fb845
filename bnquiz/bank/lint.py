"""The faults of a bank that show without running it."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from bnquiz.bank.claims import claims, unmarked
from bnquiz.bank.load import BUILT_IN, Bank, Fault
from bnquiz.bank.passages import Passage, read_lesson
from bnquiz.bank.question import Question
from bnquiz.bank.variant import PLACEHOLDER, names_in
from bnquiz.language import LANGUAGES, Problem, Text
from bnquiz.parameters import parameters
from bnquiz.syntax import parse

Finding = tuple[str, str]  # a field, and what is wrong with it

_CHINESE = r"[\u3000-\u9fff\uff00-\uffef]"
_STRAY_DIRECTIVE = re.compile(r"^ {0,3}@[A-Za-z]+\b(?![.(]).*", re.MULTILINE)


def lint_question(bank: Bank, question: Question) -> Iterator[Finding]:
    """Its words and its references."""
    for id in question.spec.follow_ups:
        if not ((found := bank.find(id)) and found.spec.box):
            yield "follow_ups", f"no question has the id {id!r}"
    for field, mistake in question.spec.named_mistakes().items():
        if mistake not in bank.mistakes:
            yield field, f"no mistakes.toml names the mistake {mistake!r}"
    yield from _proofs(bank, "explanation", str(question.spec.explanation))
    yield from _translations(question.spec, question.path)


def lint_script(question: Question) -> Iterator[Finding]:
    """Raises if the script cannot be read."""
    params = parameters(script := question.script())
    parse(script)
    for name in sorted({n for key in question.spec.draw for n in names_in(key)} - params.keys()):
        yield f"draw.{name}", "is not a top-level literal assignment of the script"
    for name in sorted(question.spec.words.keys() - params.keys()):
        yield f"words.{name}", "is not a parameter of the script"
    for name, values in question.controls.items():
        if name not in params or params[name] not in values:
            yield f"controls.{name}", "must be a parameter, and offer the script's own value"
    for field, text in texts(question.spec):
        if not shown_after_run(field) and (unknown := placeholders(str(text)) - params.keys()):
            yield field, f"{{{min(unknown)}}} is not a parameter of the script"


def lint_measurement(script: str, keys: dict[str, str]) -> Iterator[Finding]:
    """`keys` are the variables that make the key, by field."""
    tree = parse(script)
    if not (tree.body and isinstance(tree.body[-1], ast.Assert)):
        yield "script", "must close with an assert of the rule that it teaches"
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    stored = [node.id for node in names if isinstance(node.ctx, ast.Store)]
    for field, name in keys.items():
        if name in parameters(script) and stored.count(name) == 1:
            yield field, f"{name} is a literal: the script must measure it"


def lint_bank(bank: Bank) -> Iterator[Fault]:
    """All but the questions: mistakes, topics, lessons, and files that did not load."""
    for id, mistake in bank.mistakes.items():
        for field, message in _translations(mistake, bank.mistake_paths[id]):
            yield Fault(bank.mistake_paths[id], f"{id}.{field}", message)
    for topic in bank.topics:
        yield from _topic(bank, topic)
    for item in bank.core.items:
        for id in (item.id, *item.rests_on, *item.tests):
            if not bank.find(id):
                yield Fault(BUILT_IN / "core.toml", item.id, f"no question has the id {id!r}")
    yield from bank.faults


def _topic(bank: Bank, topic: str) -> Iterator[Fault]:
    folder = bank.folders[topic][0]
    yield from (Fault(folder / "topic.toml", *f) for f in _translations(bank.topics[topic], folder))
    paths = {lang: bank.lesson_path(topic, lang) for lang in LANGUAGES}
    if not any(paths.values()):
        return
    links = []
    for lang, path in paths.items():
        if path is None and not _is_built_in(folder):
            continue
        path = path or folder / f"lesson.{lang}.md"
        try:
            passages = read_lesson(path)
        except Problem as problem:
            yield Fault(path, f"lesson.{lang}", str(problem))
            continue
        links.append([(p.embeds, p.covers, sorted(p.proofs)) for p in passages])
        if links[-1] != links[0] and (
            _is_built_in(folder) or _embeds(links[-1]) != _embeds(links[0])
        ):
            yield Fault(path, "passages", "the two languages differ in what they embed or cite")
        yield from (Fault(path, *finding) for p in passages for finding in _passage(bank, p))


def _embeds(links: list[tuple[list[str], list[str], list[str]]]) -> list[str]:
    return [id for embeds, *_ in links for id in embeds]


def texts(value: Any, field: str = "") -> Iterator[tuple[str, Text]]:
    """Every pair of English and Chinese under `value`, with the path of its field."""
    if isinstance(value, Text):
        yield field.lstrip("."), value
    elif isinstance(value, Struct):
        yield from texts(structs.asdict(value), field)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from texts(item, f"{field}.{name}")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from texts(item, f"{field}[{index}]")


def placeholders(text: str) -> set[str]:
    return {name for name, _ in PLACEHOLDER.findall(text)}


def shown_after_run(field: str) -> bool:
    """Such a text may quote measured values as well as parameters."""
    return field == "explanation" or field.endswith(".why")


def _passage(bank: Bank, passage: Passage) -> Iterator[Finding]:
    yield from (("text", message) for message in _markdown(passage.text))
    yield from _proofs(bank, "text", passage.text)
    for line in _STRAY_DIRECTIVE.findall(re.sub(r"(?ms)^ *```.*?^ *```", "", passage.text)):
        yield (
            "text",
            f"{line.strip()!r} is no directive: start the line with @question ID or the like",
        )
    for id in passage.embeds:
        if not ((found := bank.find(id)) and (found.is_quick or not found.spec.box)):
            yield "embeds", f"no demonstration, number or choice question has the id {id!r}"
    yield from (
        ("@covers", f"no question has the id {id!r}") for id in passage.covers if not bank.find(id)
    )


def _proofs(bank: Bank, field: str, text: str) -> Iterator[Finding]:
    for claim in claims(text):
        if not (found := bank.find(claim.proof)) or found.is_spoken:
            yield field, f"[^{claim.proof}] names no question or demonstration with a script"


def _is_built_in(path: Path) -> bool:
    return path.is_relative_to(BUILT_IN.resolve())


def _translations(value: Struct, path: Path) -> Iterator[Finding]:
    for field, text in texts(value):
        for lang, words in (("en", text.en), ("zh", text.zh)):
            if not words.strip() and (_is_built_in(path) or not str(text).strip()):
                yield f"{field}.{lang}", "missing translation"
            yield from ((f"{field}.{lang}", message) for message in _markdown(words))
        if (
            field in ("prompt", "explanation")
            and text.en
            and text.zh
            and not re.search(_CHINESE, text.zh)
        ):
            yield f"{field}.zh", "missing translation: there is no Chinese in it"
        en, zh = (
            placeholders(w) | {f"[^{c.proof}]" for c in claims(w)} for w in (text.en, text.zh)
        )
        if text.en and text.zh and en != zh:
            yield field, f"only one language shows {', '.join(sorted(en ^ zh))}"


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt  # slow to import, and most commands need none

    return MarkdownIt().enable("table")


def _markdown(text: str) -> Iterator[str]:
    if re.search(r"[\x00-\x08\x0b-\x1f]", text):
        yield "has a control character; write TOML strings in '''"
    if re.search(r"^\{\w+\}[.)](\s|$)", text, re.MULTILINE):
        yield "a number and a full stop at the start of a line would become a list"
    for block in _parser().parse(unmarked(text)):
        tokens = block.children or []
        prose = " ".join(token.content for token in tokens if token.type == "text")
        kinds = {token.type for token in tokens}
        where = repr(block.content[:30])
        if "[^" in prose:
            yield f"a proof is written [^id], with one id and no spaces, in {where}"
        if "**" in prose:
            yield f"** would show as asterisks in {where}; keep punctuation outside them"
        if re.search(r"\\[a-zA-Z]{2}|\$\S[^$]*\$", prose):
            yield f"LaTeX would show raw in {where}; write the formula in Unicode"
        if "html_inline" in kinds or block.type == "html_block":
            yield f"<…> would be dropped as HTML in {where}; put it in backticks"
        if "softbreak" in kinds and re.search(_CHINESE, prose):
            yield f"a line break would become a space in {where}; keep the paragraph on one line"
