"""A learner's own questions, kept parsed between runs, since their banks can be of any size."""

import time
from contextlib import suppress
from pathlib import Path

import rtoml
from msgspec import MsgspecError, Raw, convert, msgpack

from bnquiz.bank.schema import AnySpec
from bnquiz.files import read_text, replacing_private
from bnquiz.language import Problem

Stamp = tuple[int, int, int, int]
Tables = dict[str, tuple[Stamp, Raw]]  # by path

SETTLED_SECONDS = 2  # FAT's clock ticks this slowly, so a newer file could change unnoticed


def cached_specs(paths: dict[str, Path], cache: Path) -> dict[str, AnySpec]:
    """By id. A faulty or very new file is left out, for the bank to read."""
    before, after, specs = Tables(), Tables(), dict[str, AnySpec]()
    with suppress(OSError, MsgspecError):
        before = msgpack.decode(cache.read_bytes(), type=Tables)
    decode, settled = msgpack.Decoder(AnySpec).decode, time.time() - SETTLED_SECONDS
    for id, path in paths.items():
        with suppress(OSError, Problem, ValueError, OverflowError, MsgspecError):
            file, entry = path.stat(), before.get(str(path))
            stamp = (file.st_mtime_ns, file.st_ctime_ns, file.st_size, file.st_ino % 2**64)
            if entry and entry[0] == stamp:
                specs[id], after[str(path)] = decode(entry[1]), entry
            elif max(file.st_mtime, file.st_ctime) < settled:
                table = rtoml.loads(read_text(path))
                specs[id], packed = convert(table, AnySpec), msgpack.encode(table)
                if decode(packed) == specs[id]:  # a TOML date would come back as text
                    after[str(path)] = stamp, Raw(packed)
    if len(after) != len(before) or any(before.get(path) is not after[path] for path in after):
        with suppress(Problem), replacing_private(cache) as written:  # failing only costs time
            written.write(msgpack.encode(after))
    return specs
