"""The commands that print and exit."""

import shutil
import sys
from itertools import count
from pathlib import Path

from benchmarks.inputs import SCRIPTS, script
from benchmarks.peers import TORCH_JUDGE
from benchmarks.timing import BNQUIZ, Measure, Table, command, typical
from bnquiz.bank.load import Bank

ID = "running-mean-one-step"


def measure(table: Table, folder: Path, torch: tuple[str, float], big: Path, long: Path) -> None:
    def ours(*words: str, home: Path = folder / "empty") -> Measure:
        return command([*BNQUIZ, *words], home)

    def python(path: object) -> Measure:
        return command([sys.executable, str(path)], folder / "empty")

    for words in (["--help"], ["list"], ["show", ID], ["stats"], ["date"]):
        table.row(f"`{words[0]}`", typical(ours(*words)), torch, 0.2)
    coached = ("today --json", "list BN和LN的区别", "export brief -")
    for line in coached:
        table.row(f"`{line}`", typical(ours(*line.split())), torch, 0.2)
        large = ours(*line.split(), f"--questions={big}", home=long)
        table.row("The same, ten times the bank and 100,000 attempts", typical(large), torch)
    for words in (["list"], ["show", ID], ["stats"]):
        seconds = typical(ours(*words, f"--questions={big}"))
        table.row(f"`{words[0]}`, ten times the bank", seconds, torch, 0.2)
    homes = (folder / f"cold{n}" for n in count())
    cold = typical(lambda: ours("stats", f"--questions={big}", home=next(homes))())
    table.row("The same, the first time, before its cache", cold, torch)
    table.race("`stats`, 100,000 attempts", ours("stats", home=long), "none", ours("stats"), 1.2)

    for name, source in SCRIPTS.items():
        path = script(folder, source)
        table.race(f"`run FILE`, {name}", ours("run", path), "`python FILE`", python(path), 1.1)
    bank, used = Bank(), folder / "used"
    plain = ("`python FILE`", python(bank.get(ID).script_path))
    table.race("`run ID`", ours("run", ID), *plain, 1.1)
    table.race("`answer`", ours("answer", ID, "1", home=used), *plain)
    solution = script(folder, bank.get("write-batchnorm").solution())
    judge = ours("answer", "write-batchnorm", "--file", solution, home=used)
    table.race("`answer --file`", judge, "torch-judge, cold", python(script(folder, TORCH_JUDGE)))
    table.row("`explain momentum`, piped", typical(ours("explain", "momentum"), 3), torch)
    for kind in ("markdown", "anki"):
        table.row(f"`export {kind}`, once", ours("export", kind, f"out.{kind}")(), torch)
    table.row("`check`, once", ours("check")(), ("the limit", 120), 1)
    copy = shutil.copytree(long, folder / "to-reset")
    table.row("`reset`, 100,000 attempts, once", ours("reset", "--yes", home=copy)(), torch)
