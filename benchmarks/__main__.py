import os
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from benchmarks import commands, inputs, screens, scripts, workers
from benchmarks.timing import Table, command, typical

PARTS = ("launches", "studying", "playing", "scripts", "commands", "workers", "growth")
wanted = sys.argv[1:] or PARTS
if not set(wanted) <= set(PARTS):
    sys.exit(f"The parts are: {', '.join(PARTS)}")

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    big, long = inputs.nine_more_banks(folder / "bank"), inputs.long_history(folder / "long")
    importing = command([sys.executable, "-c", "import torch"], folder / "empty")
    os.sync()  # or the disk would still be busy with those

    def torch() -> tuple[str, float]:
        """Afresh for each part, since a machine's speed drifts."""
        return "`import torch`", typical(importing)

    libraries = ", ".join(f"{n} {version(n)}" for n in ("torch", "textual", "torch-judge"))
    print(f"{os.cpu_count()} cores, Python {sys.version.split()[0]}, {libraries}\n")
    table = Table()
    parts = {
        "launches": lambda: screens.launches(table, folder, torch(), big, long),
        "studying": lambda: screens.studying(table, folder, torch(), big, long),
        "playing": lambda: screens.playing(table, folder),
        "scripts": lambda: scripts.measure(table),
        "commands": lambda: commands.measure(table, folder, torch(), big, long),
        "workers": lambda: workers.measure(table, folder, torch()),
        "growth": lambda: print(f"\n{screens.growth(folder)}"),
    }
    for part in wanted:
        parts[part]()
