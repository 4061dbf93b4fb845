"""How far the data of a stretch of eval calls lies from the running statistics."""

import torch
from torch import Tensor

from bnquiz.language import Text

# Far is a mean off by 1 running standard deviation, or a spread off by a factor of 2.
_SHIFT, _FACTOR = 1.0, 2.0
_SAMPLES_FOR_SPREAD = 16


class Stretch:
    """The calls are pooled, since one batch may hold a single class or a single sample."""

    def __init__(self, running: Tensor, eps: float) -> None:
        self.running, self._eps = running, eps
        self._sums = running.new_zeros(running.shape)  # of x − running mean, and of its square
        self._values = self._samples = 0

    def add(self, batch: Tensor, values: int, samples: int) -> None:
        shift = batch[0] - self.running[0]
        self._sums = self._sums + values * torch.stack([shift, batch[1] + shift**2])
        self._values += values
        self._samples += samples

    def how_far(self) -> Text | None:
        """None if it is near, or if so few samples might lie that far out by chance."""
        if not self._values:
            return None
        shift, square = self._sums / self._values
        var, chance = self.running[1] + self._eps, self._samples**-0.5
        off = (shift**2 / var).mean().sqrt().item()
        factor = (((square - shift**2).clamp(min=0) + self._eps) / var).sqrt().median().item()
        if off > _SHIFT + 3 * chance:
            return Text(
                f"In eval mode the data's mean lay {off:.3g} running standard deviations from "
                "the running mean (root mean square over the channels).",
                f"eval 模式下，数据的均值偏离滑动均值 {off:.3g} 个滑动标准差（各通道的均方根）。",
            )
        most = _FACTOR * (1 + 2 * chance)
        if self._samples >= _SAMPLES_FOR_SPREAD and (factor > most or factor < 1 / most):
            return Text(
                f"In eval mode the data's standard deviation was {factor:.3g} times the running "
                "one (median over the channels).",
                f"eval 模式下，数据的标准差是滑动标准差的 {factor:.3g} 倍（各通道的中位数）。",
            )
        return None
