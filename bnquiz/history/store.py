"""The SQLite file: its format, its transactions, and what to say when it fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from bnquiz.language import Problem

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"BNQZ")
BUSY_SECONDS = 10

# `cards` and `days` are derived from `log`, so that no reader pays for its length.
_SCHEMA = (
    """CREATE TABLE log (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, question TEXT NOT NULL, event TEXT NOT NULL,
        mode TEXT, outcome TEXT, rating INTEGER, self_marked INTEGER NOT NULL, mistake TEXT,
        target INTEGER, detail TEXT)""",
    "CREATE INDEX log_by_question ON log (question)",
    *(
        f"CREATE TRIGGER no_{change} BEFORE {change} ON log "
        "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
        for change in ("update", "delete")
    ),
    "CREATE TABLE cards (question TEXT PRIMARY KEY, card TEXT NOT NULL)",
    "CREATE TABLE days (day TEXT PRIMARY KEY, attempts INTEGER NOT NULL)",
    "CREATE TABLE interview (day TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    def read(self, query: str, *values: object) -> list[sqlite3.Row]:
        """The rows; none if there is no store yet."""
        with self._explained():
            if not self.path.exists():
                return []
            with self._transaction("DEFERRED") as db:
                return [] if self._is_blank(db) else db.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when the block ends. Other writers wait for it."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)  # it quotes answer files, which may be private
            with self._transaction("IMMEDIATE") as db:
                if self._is_blank(db):
                    for statement in _SCHEMA:
                        db.execute(statement)
                yield db

    def empty_into(self, backup: Path) -> None:
        """In one transaction, so that no other instance's answer falls between the two."""
        with self.writing() as db:
            with (
                closing(sqlite3.connect(self.path)) as old,
                closing(sqlite3.connect(backup)) as copy,
            ):
                if old.execute("SELECT count() FROM sqlite_schema").fetchone()[0]:
                    old.backup(copy)
            for table in ("log", "cards", "days", "interview"):
                db.execute(f"DROP TABLE {table}")
            for statement in _SCHEMA:
                db.execute(statement)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        if self._connection is None:
            self._connection = sqlite3.connect(
                self.path, timeout=BUSY_SECONDS, isolation_level=None
            )
            self._connection.row_factory = sqlite3.Row
        with self._connection as db:
            db.execute(f"BEGIN {kind}")
            yield db

    def _is_blank(self, db: sqlite3.Connection) -> bool:
        """Asked in every transaction, as a newer bnquiz may have taken the file over meanwhile."""
        [owner] = db.execute("PRAGMA application_id").fetchone()
        [version] = db.execute("PRAGMA user_version").fetchone()
        if (owner, version) == (APPLICATION_ID, FORMAT):
            return False
        if self.path.stat().st_size == 0:
            return True
        if owner == APPLICATION_ID and version > FORMAT:
            raise Problem(
                f"{self.path} is from a newer bnquiz (format {version}; this one reads {FORMAT}), "
                "and is left as it is. Upgrade bnquiz, or set BNQUIZ_HOME to another folder.",
                f"{self.path} 来自更新版本的 bnquiz（格式 {version}，本版本只能读 {FORMAT}），"
                "文件未作改动。请升级 bnquiz，或把 BNQUIZ_HOME 设为别的目录。",
            )
        raise sqlite3.DatabaseError("not a bnquiz history")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Problem:
            self.close()
            raise
        except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
            self.close()  # so that the next call sees a file that was mended or moved away
            raise self.problem(error) from error

    def problem(self, error: Exception) -> Problem:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        reason = error.strerror if isinstance(error, OSError) else error
        if code == sqlite3.SQLITE_BUSY:
            return Problem(
                f"Another program keeps {self.path} locked. Close it, and try again.",
                f"{self.path} 一直被另一个程序锁着。请关闭它再试。",
            )
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return Problem(
                f"Cannot save to {self.path}: the disk is full or failing ({reason}). Earlier "
                "answers are safe. Free some space, or set BNQUIZ_HOME to another folder.",
                f"无法写入 {self.path}：磁盘已满或出现故障（{reason}）。之前的记录不受影响。"
                "请腾出空间，或把 BNQUIZ_HOME 设为别的目录。",
            )
        forbidden = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)
        if isinstance(error, OSError) or code in forbidden:
            return Problem(
                f"Cannot use {self.path}: it is read-only or out of reach ({reason}). Make it and "
                "its folder writable, or set BNQUIZ_HOME to another folder.",
                f"无法使用 {self.path}：文件只读或无法访问（{reason}）。"
                "请让它和所在目录可写，或把 BNQUIZ_HOME 设为别的目录。",
            )
        return Problem(
            f"{self.path} is damaged ({reason}), and is left as it is. Restore it from a backup, "
            "or move it away to start a new history.",
            f"{self.path} 已损坏（{reason}），文件未作改动。"
            "请从备份恢复，或把它移走后重新开始记录。",
        )
