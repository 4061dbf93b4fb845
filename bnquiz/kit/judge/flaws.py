"""Normalisation with known faults switched on, to set beside a solution that fails."""

from collections.abc import Callable

import torch
from msgspec import Struct
from torch import Tensor

from bnquiz.kit.judge.task import Suspects

Pool = Callable[[Tensor], Tensor]  # sums the values that share a statistic, shaped to broadcast


class Flaws(Struct, frozen=True):
    pool: Pool | None = None
    unbiased: bool = False
    summed: bool = False  # the squares, where their mean is due
    no_root: bool = False
    centred: bool | None = None
    eps: float | None = None
    eps_outside: bool = False
    detach_mean: bool = False
    detach_variance: bool = False
    averaged: bool = False  # the gradients of γ and β
    no_scale: bool = False
    no_shift: bool = False
    momentum: Callable[[float], float] = lambda momentum: momentum
    correction: Callable[[Tensor, Tensor], Tensor | float] = lambda m, samples: m / (m - 1)
    batch_statistics_in_eval: bool = False


def over(*dims: int) -> Pool:
    """Dimensions that a tensor lacks are passed over."""

    def pool(x: Tensor) -> Tensor:
        present = [dim for dim in dims if dim < x.dim()]
        return x.sum(present, keepdim=True) if present else x

    return pool


per_channel = over(0, 2, 3)


def _reshaped(rows: bool) -> Pool:
    """Channels taken as rows or columns with a reshape, where a transpose is needed."""

    def pool(x: Tensor) -> Tensor:
        table = x.reshape(x.shape[1], -1) if rows else x.reshape(-1, x.shape[1])
        return table.sum(int(rows), keepdim=True).expand_as(table).reshape(x.shape)

    return pool


def pooled(*pools: Pool) -> list[Flaws]:
    return [Flaws(pool) for pool in pools]


UNBIASED: Suspects = {"unbiased-normaliser": [Flaws(unbiased=True)]}
NO_ROOT: Suspects = {"variance-without-root": [Flaws(no_root=True)]}
WRONG_AXES: Suspects = {
    "wrong-axes": pooled(
        *(over(*dims) for dims in ([0], [1], [2, 3], [0, 2], [1, 2, 3], [0, 1, 2, 3])),
        _reshaped(rows=True),
        _reshaped(rows=False),
    )
}
AFFINE: Suspects = {
    "scale-or-shift-unused": [
        Flaws(no_scale=True, no_shift=True),
        Flaws(no_scale=True),
        Flaws(no_shift=True),
    ]
}
EPS: Suspects = {
    "eps-missing": [Flaws(eps=0)],
    "eps-ignored": [Flaws(eps=eps) for eps in (1e-5, 1e-3, 1e-6, 1e-8, 1e-12)],
    "eps-outside-root": [Flaws(eps_outside=True)],
}
# A fixed eps as large as Keras's shows on ordinary inputs too.
LARGE_EPS: Suspects = {"eps-ignored": [Flaws(eps=1e-3)]}
DETACHED: Suspects = {
    "statistics-detached": [
        Flaws(detach_mean=True, detach_variance=True),
        Flaws(detach_mean=True),
        Flaws(detach_variance=True),
    ]
}
MOMENTUM: Suspects = {
    "momentum-flipped": [Flaws(momentum=lambda momentum: 1 - momentum)],
    "momentum-ignored": [
        Flaws(momentum=lambda _, fixed=fixed: fixed)  # type: ignore[misc]
        for fixed in (0.1, 0.9, 0.01, 1)
    ],
    "statistics-never-updated": [Flaws(momentum=lambda _: 0)],
}
STORED_VARIANCE: Suspects = {
    "biased-variance": [Flaws(correction=lambda m, samples: 1)],
    "correction-counts-samples": [Flaws(correction=lambda m, samples: samples / (samples - 1))],
}
BATCH_IN_EVAL: Suspects = {"batch-statistics-in-eval": [Flaws(batch_statistics_in_eval=True)]}


def statistics(x: Tensor, pool: Pool, flaws: Flaws) -> tuple[Tensor, Tensor, Tensor]:
    """The mean, the variance that normalises, and the one that is stored."""
    pool = flaws.pool or pool
    count = pool(torch.ones_like(x))
    mean = pool(x) / count if flaws.centred is not False else torch.zeros_like(count)
    squares = pool((x - mean) ** 2)
    variance = squares if flaws.summed else squares / (count - int(flaws.unbiased))
    return (
        mean.detach() if flaws.detach_mean else mean,
        variance.detach() if flaws.detach_variance else variance,
        squares / count * flaws.correction(count, torch.tensor(len(x))),
    )


def normalise(x: Tensor, mean: Tensor, variance: Tensor, eps: float, flaws: Flaws) -> Tensor:
    eps = eps if flaws.eps is None else flaws.eps
    if flaws.no_root:
        return (x - mean) / (variance + eps)
    return (x - mean) / (variance.sqrt() + eps if flaws.eps_outside else (variance + eps).sqrt())


def scale_and_shift(x: Tensor, weight: Tensor, bias: Tensor | float, flaws: Flaws) -> Tensor:
    return x * (1 if flaws.no_scale else weight) + (0 if flaws.no_shift else bias)


def forward(
    x: Tensor, pool: Pool, weight: Tensor, bias: Tensor | float, eps: float, flaws: Flaws
) -> Tensor:
    mean, variance, _ = statistics(x, pool, flaws)
    return scale_and_shift(normalise(x, mean, variance, eps, flaws), weight, bias, flaws)


def along_channels(values: Tensor, x: Tensor) -> Tensor:
    return values.view(-1, *[1] * (x.dim() - 2))


def batch_norm(x: Tensor, weight: Tensor, bias: Tensor, eps: float, flaws: Flaws) -> Tensor:
    """In training mode."""
    return forward(x, per_channel, along_channels(weight, x), along_channels(bias, x), eps, flaws)


def blend(running: Tensor, new: Tensor, momentum: float, flaws: Flaws) -> Tensor:
    return running.lerp(new.detach().flatten(), float(flaws.momentum(momentum)))
