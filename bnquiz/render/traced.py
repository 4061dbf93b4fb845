"""A trace: what stood out, then what each BatchNorm layer did."""

from collections.abc import Iterator
from typing import Any

import msgspec
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bnquiz.bank.load import Bank
from bnquiz.lab.trace import Calls, Finding, Layer, Mistake, Trace
from bnquiz.language import tr
from bnquiz.render.layout import labelled, plain, spaced
from bnquiz.render.prose import Prose

LESSONS: dict[Mistake, str] = {
    "no-grad-as-eval": "train-eval",
    "no-gradient-as-frozen": "train-eval",
    "updates-in-eval": "train-eval",
    "statistics-far-from-data": "debugging",
    "nan-in-buffer": "debugging",
    "few-values-per-statistic": "batching",
}
_LAYERS_NAMED = 3  # under one mistake; a backbone may have fifty alike


def by_mistake(trace: Trace) -> dict[Mistake, list[Finding]]:
    groups: dict[Mistake, list[Finding]] = {}
    for finding in trace.findings:
        groups.setdefault(finding.mistake, []).append(finding)
    return groups


def trace_json(trace: Trace) -> dict[str, Any]:
    findings = [
        {"layer": f.layer, "mistake": f.mistake}
        | {"measured": str(f.measured), "lesson": LESSONS[f.mistake]}
        for f in trace.findings
    ]
    layers = msgspec.to_builtins(trace.layers)
    return {"layers": layers, "findings": findings, "is_cut": trace.is_cut}


def trace_view(trace: Trace, bank: Bank, by_key: bool = False) -> RenderableType:
    """`by_key`: a finding's number opens its lesson, where otherwise a command does."""
    if not trace.layers:
        return plain(
            tr(
                "Trace: no BatchNorm module was called. It cannot see F.batch_norm, a direct "
                "call of forward(), compiled or scripted models, or other processes.",
                "追踪：没有 BatchNorm 模块被调用。F.batch_norm、直接调用 forward()、"
                "经过编译或 TorchScript 的模型以及其他进程都追踪不到。",
            )
        )
    groups = by_mistake(trace).values()
    found = [_finding(n, group, bank, by_key) for n, group in enumerate(groups, 1)]
    nothing = plain(tr("✓ The trace has no finding.", "✓ 追踪没有发现问题。"), "bold green")
    legend = tr(
        "Shape, mean and variance are of the last call in that mode; the last two are averaged "
        "over the channels. Moved: calls that changed the buffers.",
        "形状、均值和方差取自该模式下的最后一次调用，后两者是各通道的平均。"
        "“改动”是改动了 buffer 的调用次数。",
    )
    if trace.is_cut:
        legend += tr(" Further layers were not traced.", "其余的层没有追踪。")
    return spaced([*(found or [nothing]), *map(_layer, trace.layers), plain(legend, "dim")])


def _finding(number: int, group: list[Finding], bank: Bank, by_key: bool) -> RenderableType:
    mistake, topic = bank.mistakes[group[0].mistake], LESSONS[group[0].mistake]
    lines: list[RenderableType] = [plain(str(mistake.name), "bold yellow")]
    lines += [plain(f.layer, "bold") + plain(f"  {f.measured}") for f in group[:_LAYERS_NAMED]]
    if more := len(group[_LAYERS_NAMED:]):
        lines.append(plain(tr(f"… and {more} more", f"……另有 {more} 层"), "dim"))
    way = tr(f"press {number}", f"按 {number}") if by_key else f"bnquiz explain {topic}"
    title = bank.topics[topic].title
    lesson = plain(tr(f"Lesson: {title} ({way})", f"讲解：{title}（{way}）"), "cyan")
    return labelled(
        Text(f"{number}", "bold yellow"), Group(*lines, Prose(str(mistake.text)), lesson)
    )


def _layer(layer: Layer) -> RenderableType:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), header_style="dim")
    table.add_column(overflow="fold")
    for header in (
        tr("\ncalls", "\n调用"),
        tr("\nmoved", "\n改动"),
        tr("\ninput", "\n输入"),
        tr("values per\nstatistic", "每个统计量\n的值数"),
        tr("batch\nmean", "batch\n均值"),
        tr("running\nmean", "滑动\n均值"),
        tr("batch\nvar", "batch\n方差"),
        tr("running\nvar", "滑动\n方差"),
    ):
        table.add_column(header, justify="right", overflow="fold")
    for mode, calls in ((tr("train", "训练"), layer.train), ("eval", layer.eval)):
        table.add_row(mode, *(_cells(calls) if calls else ["0"]))
    title = plain(layer.layer, "bold") + plain(f"  {layer.type}", "dim")
    return Group(title, Padding.indent(table, 2))


def _cells(calls: Calls) -> Iterator[str]:
    yield from (f"{calls.calls:,}", f"{calls.moved:,}", "×".join(map(str, calls.shape)))
    yield "–".join(str(n) for n in sorted(set(calls.values_per_statistic)))
    for value in (calls.batch_mean, calls.running_mean, calls.batch_var, calls.running_var):
        yield "–" if value is None else f"{value:.3g}"
