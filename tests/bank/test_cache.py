import os

import pytest
import rtoml

from bnquiz.bank import cache
from bnquiz.bank.load import BUILT_IN, Bank
from tests.learner import write_question


@pytest.fixture
def load(tmp_path, home, monkeypatch):
    monkeypatch.setattr(cache, "SETTLED_SECONDS", -1)
    write_question(tmp_path / "bank", "a")
    write_question(tmp_path / "bank", "b", "choice")

    def loaded(folder=tmp_path / "bank", path=home / "cache"):
        bank = Bank([folder], path)
        return bank.questions, bank.faults

    return loaded


def test_every_kind_comes_back_the_same_without_parsing(load, home, monkeypatch):
    plain = load(BUILT_IN, None)
    paths = {question.id: question.path for question in plain[0]}
    cache.cached_specs(paths, home / "cache")
    monkeypatch.delattr(rtoml, "loads")
    assert cache.cached_specs(paths, home / "cache") == {q.id: q.spec for q in plain[0]}


def test_the_built_in_bank_writes_no_cache(load, home):
    assert load(BUILT_IN)[0] and not home.exists()


@pytest.mark.parametrize(
    "old, new",
    [
        ("Title", "Other"),
        ("level = 1", "level = 9"),
        ("kind =", "kind :"),
        ('"Title of a"', "2030-01-01"),
    ],
)
def test_an_edit_reads_as_it_does_without_the_cache(load, tmp_path, old, new):
    before, path = load(), tmp_path / "bank/sums/a.toml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    os.utime(path, (1, 1))
    assert before != load() == load() == load(path=None)


def test_a_new_file_is_not_cached_and_a_deleted_one_leaves(load, tmp_path, home, monkeypatch):
    load()
    (tmp_path / "bank/sums/a.toml").unlink()
    write_question(tmp_path / "bank", "c")
    monkeypatch.setattr(cache, "SETTLED_SECONDS", 60)
    assert [question.id for question in load()[0]] == ["b", "c"]
    kept = (home / "cache").read_bytes()
    assert [id for id in "abc" if f"Title of {id}".encode() in kept] == ["b"]


def test_a_cache_that_is_damaged_or_cannot_be_written_changes_nothing(load, home):
    right = load()
    (home / "cache").write_bytes((home / "cache").read_bytes()[:-9])
    assert load() == load() == right == load(path=home / "cache" / "below-a-file")
