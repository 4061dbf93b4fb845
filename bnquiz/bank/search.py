"""Finding things by the words that people use, in either language, best first."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from itertools import compress
from operator import mul
from typing import TypeVar

from bnquiz.bank.schema import Synonyms
from bnquiz.language import Problem

T = TypeVar("T")
Fields = Sequence[str]  # of one item, the most telling first

MAX_QUERY = 200
_WEIGHTS = (6, 4, 2, 1, 0.5)  # by field
_TELLING = 1.1  # more than the worth of a term, such as "BN", that most items have
_NEAR_THE_BEST = 0.6
_ALIKE = 0.85  # lets one letter of a long word slip
_HAN = "\u4e00-\u9fff"


def ranked(
    query: str,
    items: list[T],
    fields: Callable[[T], Fields],
    synonyms: Synonyms,
    boost: Callable[[T], float] = lambda _: 1,
) -> list[T]:
    """Those with most of what is telling; or with every term, if some title has them all."""
    if len(query) > MAX_QUERY:
        raise Problem(
            f"A search takes {MAX_QUERY} characters at most.", f"搜索最多 {MAX_QUERY} 个字符。"
        )
    if not (query := _folded(query)):
        return items
    texts = [[field.casefold().replace("-", " ") for field in fields(item)] for item in items]
    query = _respelt(query, texts, synonyms)
    terms = list(_terms(query, synonyms))
    hits = [[_weight(term, text) for text in texts] for term in terms]
    worths = [_worth(term, row) for term, row in zip(terms, hits, strict=True)]
    by_item = list(zip(*hits, strict=True))
    covered = [sum(compress(worths, weights)) for weights in by_item]
    enough = max(_TELLING, _NEAR_THE_BEST * max(covered, default=0))
    is_exact = any(min(weights) == _WEIGHTS[0] for weights in by_item)
    scores = {}
    for place, weights in enumerate(by_item):
        if all(weights) or (covered[place] >= enough and not is_exact):
            score = sum(map(mul, weights, worths)) * covered[place] * boost(items[place])
            scores[place] = (query in texts[place][0].split("\n"), score)
    return [items[place] for place in sorted(scores, key=scores.__getitem__, reverse=True)]


def _respelt(query: str, texts: list[list[str]], synonyms: Synonyms) -> str:
    """A word that no item has may be a slip for one of the synonyms."""
    known = set(re.findall("[a-z]+", " ".join(synonyms.same)))

    def meant(word: re.Match[str]) -> str:
        having = (field for text in texts for field in text if word[0] in field)
        if any(re.search(_as_a_word(word[0]), field) for field in having):
            return word[0]
        return "".join(get_close_matches(word[0], known, 1, _ALIKE)) or word[0]

    return re.sub("[a-z]{4,}", meant, query)


def _worth(term: list[str], weights: list[float]) -> float:
    """A rare term tells more. But one with no synonyms is often rare only by chance."""
    count = sum(map(bool, weights))
    return math.log(1 + len(weights) / count) * (1 if len(term) > 1 else 0.5) if count else 0


def _terms(query: str, synonyms: Synonyms) -> Iterator[list[str]]:
    """Each with its synonyms. Chinese has no spaces, so the longest known words part it."""
    lines = [line.replace("-", " ").split(", ") for line in synonyms.same]
    groups = {word: group for group in lines for word in group}
    ignored = synonyms.ignored.split()
    known = sorted((w for w in (*groups, *ignored) if w in query), key=len, reverse=True)
    patterns = (
        rf"(?<![a-z_]){re.escape(w)}{_ending(w, w in groups)}" if w.isascii() else re.escape(w)
        for w in known
    )
    pieces = re.split(f"({'|'.join(patterns) or '$^'})", query)
    is_any = False
    for place, piece in enumerate(pieces):
        if place % 2:
            word = next(w for w in known if piece.startswith(w))
            found = [groups[word]] if word in groups else []
        else:
            found = [
                [word]
                for word in re.findall(
                    rf"[{_HAN}]{{2,3}}(?![{_HAN}])|[{_HAN}]{{2}}|[^\s{_HAN},?!、。\"']+", piece
                )
            ]
        is_any |= bool(found)
        yield from found
    if not is_any:
        yield [query]


def _ending(word: str, may_be_a_stem: bool) -> str:
    return r"[a-z]{0,6}(?![a-z_])" if may_be_a_stem and len(word) > 3 else "(?![a-z_])"


def _weight(words: list[str], fields: Fields) -> float:
    for weight, field in zip(_WEIGHTS, fields, strict=False):
        for word in (word for word in words if word in field):
            if len(words) == 1 or not word.isascii() or re.search(_as_a_word(word), field):
                return weight
    return 0


def _as_a_word(synonym: str) -> str:
    """`order` is not in "border", nor `amp` in "amplify". A longer one may be a stem."""
    return rf"(?<![a-z]){re.escape(synonym)}" + "(?![a-z])" * (len(synonym) < 4)


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("-", " ").split())
