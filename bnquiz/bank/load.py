"""Finding and reading a bank. A faulty file is set aside and named; the rest still loads."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from itertools import product, takewhile
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import rtoml  # six times as fast as tomllib, and some commands read the whole bank
from msgspec import Struct

from bnquiz.bank.cache import cached_specs
from bnquiz.bank.claims import unmarked
from bnquiz.bank.passages import read_lesson
from bnquiz.bank.question import Question, most_asked_first
from bnquiz.bank.schema import AnySpec, Core, Mistake, Synonyms, Topic
from bnquiz.bank.search import ranked
from bnquiz.files import read_text
from bnquiz.language import LANGUAGES, Language, Problem, Text

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the bank inside the package; a checkout has it alongside.
BUILT_IN = next(p for p in (_PACKAGE / "questions", _PACKAGE.parent / "questions") if p.is_dir())
_RESOLVED = BUILT_IN.resolve()
T = TypeVar("T")


def is_built_in(path: Path) -> bool:
    return path.is_relative_to(_RESOLVED)


class Fault(Struct, frozen=True):
    path: Path
    field: str
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.field}: {self.message}"


class Bank:
    """The built-in questions and any folders merged in. A question is parsed on first use."""

    def __init__(self, folders: Iterable[Path] = (BUILT_IN,), cache: Path | None = None) -> None:
        self.faults: list[Fault] = []
        self.topics: dict[str, Topic] = {}
        self.folders: dict[str, list[Path]] = {}  # by topic
        self.paths: dict[str, Path] = {}  # by id
        self.mistake_paths: dict[str, Path] = {}  # by mistake id
        self._mistake_files: list[Path] = []
        self._places: dict[str, tuple[str, bool]] = {}  # its topic, and whether it has a script
        self._parsed: dict[str, Question | Fault] = {}
        self._own: dict[str, Path] = {}  # those that are not built in
        self._cache, self._has_built_in = cache, False
        for root in dict.fromkeys(folder.resolve() for folder in folders):
            for folder in (root, *sorted(root.glob("[!.]*/"))):
                try:
                    self._index(folder)
                except OSError as error:
                    self.faults.append(Fault(folder, "folder", str(error.strerror)))
        self.topics = dict(sorted(self.topics.items(), key=lambda item: item[1].order))

    @cached_property
    def questions(self) -> list[Question]:
        """Every entry that loads, demonstrations included, by topic and then level."""
        order = {topic: place for place, topic in enumerate(self.topics)}
        known = cached_specs(self._own, self._cache) if self._own and self._cache else {}
        found = [
            q for id in self.paths if isinstance(q := self._parse(id, known.get(id)), Question)
        ]
        return sorted(found, key=lambda q: (order[q.topic], q.spec.level, q.id))

    @cached_property
    def mistakes(self) -> dict[str, Mistake]:
        mistakes: dict[str, Mistake] = {}
        for path in self._mistake_files:
            named = self._decode(path, dict[str, Mistake])
            for id, mistake in {} if isinstance(named, Fault) else named.items():
                if (first := self.mistake_paths.setdefault(id, path)) != path:
                    self.faults.append(Fault(path, id, f"already named in {first}"))
                mistakes.setdefault(id, mistake)
        return mistakes

    @cached_property
    def core(self) -> Core:
        return self._built_in("core", Core)

    @cached_property
    def synonyms(self) -> Synonyms:
        return self._built_in("synonyms", Synonyms)

    def tests_of(self, question: Question) -> list[Question]:
        """The number and choice questions that show whether it is understood."""
        ids = [point.question or "" for point in (*question.points, *question.myths)]
        ids += [id for item in self.core.items if item.id == question.id for id in item.tests]
        return [q for id in dict.fromkeys(ids) if (q := self.find(id)) and q.is_quick]

    def core_and_tests(self) -> Iterator[Question]:
        for item in self.core.items:
            yield from (asked := self.get(item.id), *self.tests_of(asked))

    def in_study_order(self, questions: Iterable[Question], aim: str | None) -> list[Question]:
        """The core with what tests it, then the aim's topics, then the rest."""
        ordered, places = most_asked_first(questions), dict[str, int]()
        ids = {question.id for question in ordered}
        for question in takewhile(lambda _: not ids <= places.keys(), self.core_and_tests()):
            places.setdefault(question.id, len(places))
        aimed = self.core.aims.get(aim or "", [])
        return sorted(
            ordered,
            key=lambda q: (places.get(q.id, len(places)), q.id in places or q.topic not in aimed),
        )

    def askable(self, topic: str | None = None, level: int | None = None) -> list[Question]:
        return [q for q in self.search(topic=topic) if q.spec.box and level in (None, q.spec.level)]

    def search(self, words: str = "", topic: str | None = None) -> list[Question]:
        """Best first; with no words, by topic."""
        topic = None if topic is None else self.topic_id(topic)
        found = [question for question in self.questions if topic in (None, question.topic)]
        return ranked(words, found, self.fields_of, self.synonyms, _prominence) if words else found

    def fields_of(self, question: Question) -> list[str]:
        """Its words in both languages, for a search."""
        spec, topic = question.spec, self.topics[question.topic].title
        names = [item.name for item in self.core.items if item.id == question.id]
        statements = [option.text for option in question.options]
        statements += [point.text for point in (*question.points, *question.myths)]
        return [
            "\n".join([question.id, *_both(spec.title, *names)]),
            "\n".join([question.topic, question.kind, *_both(topic)]),
            "\n".join(_both(spec.prompt)),
            "\n".join(map(unmarked, _both(spec.explanation, *statements))),
            "\n".join([*spec.sources, *self._passages.get(question.id, [])]),
        ]

    def lesson_path(self, topic: str, lang: Language) -> Path | None:
        paths = (folder / f"lesson.{lang}.md" for folder in self.folders[topic])
        return next((path for path in paths if path.is_file()), None)

    def get(self, id: str) -> Question:
        if id not in self.paths:
            close = ", ".join(get_close_matches(id, self.paths)) or "bnquiz list"
            raise Problem(
                f"There is no question {id!r}. Try: {close}", f"没有题目 {id!r}。试试：{close}"
            )
        if isinstance(found := self._parse(id), Fault):
            raise Problem(str(found), str(found))
        return found

    def get_askable(self, id: str) -> Question:
        if (question := self.get(id)).spec.box is None:
            raise Problem(
                f"{id} is a demonstration, with nothing to answer. Try: bnquiz run {id}",
                f"{id} 是演示，不需要作答。试试：bnquiz run {id}",
            )
        return question

    def find(self, id: str) -> Question | None:
        """The question, or None if it has been removed or is faulty."""
        found = self._parse(id) if id in self.paths else None
        return found if isinstance(found, Question) else None

    def topic_id(self, name: str) -> str:
        """From its id, its title in either language, or a part of the Chinese one."""
        wanted = "".join(name.casefold().split())
        titles = {
            id: ["".join(t.casefold().split()) for t in (id, *_both(topic.title))]
            for id, topic in self.topics.items()
        }
        found = [id for id, own in titles.items() if wanted in own]
        found = found or [
            id for id, own in titles.items() if not wanted.isascii() and wanted in own[-1]
        ]
        if name not in self.topics and len(found) != 1:
            known = ", ".join(self.topics)
            raise Problem(
                f"There is no topic {name!r}. The topics are: {known}",
                f"没有主题 {name!r}。现有主题：{known}",
            )
        return name if name in self.topics else found[0]

    @cached_property
    def _passages(self) -> dict[str, list[str]]:
        """The lessons' words about each question. Some small points are taught only there."""
        about: dict[str, list[str]] = {}
        for topic, lang in product(self.topics, LANGUAGES):
            with suppress(Problem):  # `bnquiz check` names a lesson that cannot be read
                path = self.lesson_path(topic, lang)
                for passage in read_lesson(path) if path else []:
                    for id in passage.embeds + passage.covers or passage.proofs:
                        about.setdefault(id, []).append(unmarked(passage.text))
        return about

    def _built_in(self, name: str, schema: type[T]) -> T:
        found = self._decode(BUILT_IN / f"{name}.toml", schema) if self._has_built_in else None
        return found if isinstance(found, schema) else schema()

    def _index(self, folder: Path) -> None:
        names = set(os.listdir(folder))  # noqa: PTH208 (a Path for every file slows the launch)
        stems = sorted(name[:-5] for name in names if name.endswith(".toml") and name[0] != ".")
        if folder == BUILT_IN.resolve():
            self._has_built_in, stems = True, ["mistakes"]
        if any(stem != "mistakes" for stem in stems):
            self.folders.setdefault(folder.name, []).append(folder)
            self.topics.setdefault(folder.name, Topic(Text(folder.name, folder.name)))
        is_own = not is_built_in(folder)
        for stem in stems:
            path = folder / f"{stem}.toml"
            if stem == "mistakes":
                self._mistake_files.append(path)
            elif stem == "topic":
                topic = self._decode(path, Topic)
                if isinstance(topic, Topic) and len(self.folders[folder.name]) == 1:
                    self.topics[folder.name] = topic
            elif (first := self.paths.setdefault(stem, path)) is not path:
                self.faults.append(Fault(path, "id", f"already used by {first}"))
            else:
                self._places[stem] = folder.name, f"{stem}.py" in names
                if is_own:
                    self._own[stem] = path

    def _parse(self, id: str, known: AnySpec | None = None) -> Question | Fault:
        if id not in self._parsed:
            path, (topic, has_script) = self.paths[id], self._places[id]
            spec = known or self._decode(path, AnySpec)
            if not (isinstance(spec, Fault) or spec.box == "words" or has_script):
                self.faults.append(spec := Fault(path, "script", f"{id}.py is missing"))
            self._parsed[id] = spec if isinstance(spec, Fault) else Question(id, topic, path, spec)
        return self._parsed[id]

    def _decode(self, path: Path, schema: Any) -> Any:
        try:
            return msgspec.convert(rtoml.loads(read_text(path)), schema)
        except (Problem, rtoml.TomlParsingError) as error:
            fault = Fault(path, "file", str(error))
        except msgspec.ValidationError as error:
            message, _, field = str(error).partition(" - at `$")
            fault = Fault(path, field.strip(".`") or "file", message)
        self.faults.append(fault)
        return fault


def _both(*texts: Text) -> list[str]:
    return [words for text in texts for words in (text.en, text.zh)]


def _prominence(question: Question) -> float:
    return 1 + 0.3 * question.spec.most_asked + 0.1 * question.is_spoken
