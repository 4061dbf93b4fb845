"""The bank's slowest scripts, in a warm worker."""

from msgspec.structs import replace

from benchmarks.timing import Table, timed
from bnquiz.bank.load import Bank
from bnquiz.bank.variant import draw
from bnquiz.cli.options import KIT
from bnquiz.grading.kinds import kind_of
from bnquiz.lab.lab import Lab


def measure(table: Table) -> None:
    with Lab(preload=KIT) as lab:
        lab.start().result()
        for kinds, limit in ((("number", "choice"), 2), (("demo",), 6)):
            jobs = {q.id: kind_of(draw(q)).job() for q in Bank().questions if q.kind in kinds}
            seconds, id = max((timed(lambda job=job: lab.run(job)), id) for id, job in jobs.items())
            table.row(f"Slowest {' or '.join(kinds)}: `{id}`", seconds, ("the limit", limit), 1)
        job = kind_of(draw(Bank().get("train-cnn"))).job()
        traced = replace(job, trace=True)
        table.race(
            "`train-cnn` with the trace",
            lambda: lab.run(traced).seconds,
            "without",
            lambda: lab.run(job).seconds,
        )
