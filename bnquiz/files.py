"""Where the learner's data lives, and how their files are read and written."""

import errno
import io
import os
import sys
import time
import tokenize
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import decode_source
from itertools import count
from pathlib import Path
from typing import BinaryIO

from bnquiz.language import Problem

MAX_FILE_BYTES = 1_000_000
_stamps = count()


def home() -> Path:
    if folder := os.environ.get("BNQUIZ_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("bnquiz", appauthor=False)


def stamp() -> str:
    """For a file's name: it sorts by time, and never repeats. Windows' clock ticks every 16 ms."""
    return f"{time.time_ns() + next(_stamps):x}"


def read_text(path: Path) -> str:
    """The file as UTF-8, with or without a byte-order mark, and any line endings. - is stdin."""
    with _reading(path) as data:
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n").decode("utf-8-sig")


def read_source(path: Path) -> str:
    """The file as Python reads it, which honours a coding line."""
    with _reading(path) as data:
        return decode_source(data)


def write_source(path: Path, text: str) -> None:
    """In the encoding that the text names, with the mark and the line ends that the file has."""
    old = b""
    with saving(path):
        if path.is_file():
            with path.open("rb") as file:
                old = file.readline(MAX_FILE_BYTES)
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(text.encode("ascii", "replace")).readline)
        if encoding == "utf-8" and old.startswith(b"\xef\xbb\xbf"):
            encoding = "utf-8-sig"
        data = text.replace("\n", "\r\n" if old.endswith(b"\r\n") else "\n").encode(encoding)
    except (SyntaxError, ValueError, LookupError) as error:
        raise Problem(
            f"Cannot save {path} in its encoding ({error}).",
            f"无法按 {path} 的编码保存（{error}）。",
        ) from error
    with replacing(path) as file:
        file.write(_within_limit(data))


def write_private(path: Path, text: str) -> None:
    with replacing_private(path) as file:
        file.write(_within_limit(text.encode(errors="replace")))


def replacing_private(path: Path) -> AbstractContextManager[BinaryIO]:
    """A file of the data folder. It may quote a file that only the learner can read."""
    with saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    return replacing(path, mode=0o600)


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[BinaryIO]:
    """All of the new content or none, whenever the process dies. Links and permissions are kept."""
    with saving(path):
        target = Path(os.path.realpath(path))
        if target.exists():
            if not (target.is_file() and os.access(target, os.W_OK)):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            mode = mode or target.stat().st_mode
        part = target.parent / f".bnquiz-{os.getpid()}.tmp"
        try:
            part.touch(0o600 if mode else 0o666)
            with part.open("wb") as file:
                yield file
            if mode:
                part.chmod(mode)
            _put_in_place(part, target)
        finally:
            part.unlink(missing_ok=True)


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        en, zh = f"Cannot save {path}: {error.strerror}.", f"无法保存 {path}：{error.strerror}。"
        if path.is_relative_to(home()):
            en += " Set BNQUIZ_HOME to a folder you can write to."
            zh += "可以把 BNQUIZ_HOME 设为一个可写的目录。"
        raise Problem(en, zh) from error


@contextmanager
def _reading(path: Path) -> Iterator[bytes]:
    try:
        with open(0 if str(path) == "-" else path, "rb") as file:  # noqa: PTH123
            # Room for the limit would take longer to allocate than a question takes to read.
            is_small = file.seekable() and 0 < os.fstat(file.fileno()).st_size <= MAX_FILE_BYTES
            data = file.read(-1 if is_small else MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise Problem(f"{path} is over the limit of 1 MB.", f"{path} 超过了 1 MB 的上限。")
        yield data
    except OSError as error:
        raise Problem(
            f"Cannot read {path}: {error.strerror}.", f"无法读取 {path}：{error.strerror}。"
        ) from error
    except (UnicodeError, SyntaxError, LookupError) as error:
        raise Problem(
            f"{path} is not UTF-8 text ({error}). Save it as UTF-8.",
            f"{path} 不是 UTF-8 文本（{error}），请另存为 UTF-8。",
        ) from error


def _put_in_place(part: Path, target: Path) -> None:
    try:
        part.replace(target)
    except PermissionError:
        if sys.platform != "win32":
            raise
        target.write_bytes(part.read_bytes())  # there, a file that is open elsewhere cannot go


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise Problem(
            "Cannot save: the text is over the limit of 1 MB.", "无法保存：内容超过了 1 MB 的上限。"
        )
    return data
