"""A topic's lesson, and the passage that explains a question."""

from bnquiz.bank.claims import unmarked
from bnquiz.bank.load import Bank
from bnquiz.bank.passages import Passage, read_lesson
from bnquiz.language import LANGUAGES, Language, Problem, language


def with_lessons(bank: Bank) -> list[str]:
    return [t for t in bank.topics if any(bank.lesson_path(t, lang) for lang in LANGUAGES)]


def lesson(bank: Bank, topic: str, lang: Language | None = None) -> list[Passage]:
    """In the language asked for, or the current one, or the only one that it has."""
    title = bank.topics[topic].title
    for wanted in (lang or language(), *LANGUAGES):
        if path := bank.lesson_path(topic, wanted):
            return read_lesson(path)
    raise Problem(f"{title} has no lesson.", f"“{title}”还没有讲解。")


def passage_for(passages: list[Passage], id: str) -> int | None:
    """The place of the one that explains this question. The opening summary is the last resort."""
    places = [place for place, p in enumerate(passages) if id in p.embeds or id in p.covers]
    places += sorted((i for i, p in enumerate(passages) if id in p.proofs), key=lambda i: not i)
    return places[0] if places else None


def section_up_to(passages: list[Passage], place: int) -> str:
    """A passage may lean on those before it, back to their heading."""
    start = max((i for i in range(place + 1) if passages[i].text.startswith("#")), default=0)
    return unmarked("\n\n".join(passage.text for passage in passages[start : place + 1]))
