"""One layer's calls, summed up as they come so that its size is fixed, and what they show."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.modules.batchnorm import _BatchNorm

from bnquiz.lab.trace import Calls, Finding, Layer, Mistake
from bnquiz.lab.tracing import stack
from bnquiz.lab.tracing.distance import Stretch
from bnquiz.lab.tracing.reading import (
    buffers_of,
    differ,
    is_dummy,
    is_frozen,
    is_initial,
    moments,
    sum_of_parameters,
)
from bnquiz.language import Text

FEW_VALUES = 8  # under this, a batch's variance is typically off by more than half
_STRAY_CALLS = 2  # in training mode with no optimizer step, as for a comparison of the modes

_MOVED: dict[Mistake, Text] = {
    "no-grad-as-eval": Text(
        "Calls in training mode that moved the buffers while gradients were off: {}.",
        "有 {} 次训练模式下的调用在梯度关闭时改动了 buffer。",
    ),
    "no-gradient-as-frozen": Text(
        "Calls that moved the buffers while the layer's parameters were frozen: {}.",
        "有 {} 次调用在该层参数已冻结时改动了 buffer。",
    ),
    "updates-in-eval": Text(
        "Calls in eval mode that moved the buffers: {}.",
        "有 {} 次 eval 模式下的调用改动了 buffer。",
    ),
}


@dataclass
class _Mode:
    fewest: int
    most: int
    shape: list[int]
    batch: Tensor
    running: Tensor | None
    calls: int
    moved: int

    def summary(self) -> Calls:
        mean, var = self.batch.mean(1).tolist()
        kept = [None, None] if self.running is None else self.running.mean(1).tolist()
        values = self.fewest, self.most
        return Calls(self.calls, self.moved, self.shape, values, mean, var, kept[0], kept[1])


class Record:
    def __init__(self, name: str, type: str) -> None:
        self.name, self._type = name, type
        self.modes: dict[bool, _Mode] = {}  # by `training`
        self._moves: Counter[Mistake] = Counter()
        self._dropped: Counter[Mistake] = Counter()  # moves that may yet prove to be meant
        self._is_recomputing = self._is_learning = self._is_frozen = self._trained_frozen = False
        self._momentum: object = ...  # in the last training pass; ...: there was none
        self._was_probed = False  # a new layer's first call was a pass without gradients
        self._thaws = 0  # training passes with free parameters that followed a frozen one
        self._left: Tensor | None = None  # the buffers after the last call
        self._parameters = 0.0  # their sum, at the last eval call
        self._first_nan = self._on_batch = self._on_few = self._on_one = 0
        self._stretch: Stretch | None = None  # the latest eval calls that shared their statistics
        self._steps = self._learned_on = self._moves_since = 0  # since those calls

    def add(self, layer: nn.Module, x: Tensor, before: Tensor | None, steps: int) -> None:
        """`steps` counts the steps of all optimizers so far."""
        batch, after, values = moments(x), buffers_of(layer), x.numel() // x.shape[1]
        moved = differ(before, after)
        mode = _Mode(values, values, list(x.shape), batch, after, 1, int(moved))
        if last := self.modes.get(layer.training):
            mode.fewest, mode.most = min(values, last.fewest), max(values, last.most)
            mode.calls, mode.moved = last.calls + 1, last.moved + moved
        self.modes[layer.training] = mode
        if not (self._first_nan or after is None or after.isfinite().all()):
            self._first_nan = sum(mode.calls for mode in self.modes.values())
        # A hand-written layer shows that it takes the batch's statistics only by storing them.
        if (layer.training or after is None) if isinstance(layer, _BatchNorm) else moved:
            self._on_batch += 1
            self._on_few += values < FEW_VALUES
            self._on_one += values == 1
        if moved:
            self._note_move(layer, before)
        elif not layer.training and after is not None and after.shape == batch.shape:
            stretch = self._note_eval(layer, after, steps)
            if not is_dummy(x):
                stretch.add(batch, values, len(x))
        self._left = after

    def summary(self) -> Layer:
        train, in_eval = (self.modes.get(training) for training in (True, False))
        return Layer(
            self.name,
            self._type,
            train.summary() if train else None,
            in_eval.summary() if in_eval else None,
        )

    def findings(self, steps: int) -> Iterator[Finding]:
        # A model that learns on fixed statistics fits them, however far they are from the data.
        was_learned_on = self._learned_on >= 2 or (self._is_frozen and steps > self._steps)
        # Nor does a validation in the first half of the training matter.
        before = sum(mode.moved for mode in self.modes.values()) - self._moves_since
        is_past = self._moves_since > max(before, 0 if steps > self._steps else _STRAY_CALLS)
        for mistake, n in (self._moves + self._dropped).items():
            if mistake == "no-gradient-as-frozen" and self._thaws > 1:
                continue  # it learns in turns with another model, as a GAN's discriminator does
            words = _MOVED[mistake]
            yield Finding(self.name, mistake, Text(words.en.format(n), words.zh.format(n)))
        if n := self._first_nan:
            en = f"A buffer first held NaN or infinity after call {n}."
            zh = f"第 {n} 次调用之后，buffer 里首次出现 NaN 或无穷大。"
            yield Finding(self.name, "nan-in-buffer", Text(en, zh))
        elif self._stretch and not (was_learned_on or is_past) and (far := self._stretch.how_far()):
            yield Finding(self.name, "statistics-far-from-data", far)
        # A small last batch in each epoch is usual, unless it is too small to normalise at all.
        if self._on_few > self._on_batch / 2 or self._on_one:
            n, total = self._on_few, self._on_batch
            en = f"Calls with under {FEW_VALUES} values per batch statistic: {n} of {total}."
            zh = f"{total} 次调用中，有 {n} 次每个 batch 统计量只基于不到 {FEW_VALUES} 个值。"
            yield Finding(self.name, "few-values-per-statistic", Text(en, zh))

    def _note_move(self, layer: nn.Module, before: Tensor | None) -> None:
        self._moves_since += 1
        momentum, frozen = getattr(layer, "momentum", ...), is_frozen(layer)
        if not layer.training:
            self._moves["updates-in-eval"] += 1
        elif torch.is_grad_enabled() or stack.in_checkpoint():
            self._momentum, self._is_recomputing = momentum, False
            self._moves += self._dropped
            self._dropped.clear()
            if self._was_probed and self.modes[True].calls == 2:
                self._moves.clear()  # one pass to learn a shape: there was nothing yet to spoil
            self._thaws += self._trained_frozen and not frozen
            self._trained_frozen = frozen
            if frozen:
                self._moves["no-gradient-as-frozen"] += 1
        else:
            # Statistics are recomputed on purpose after a reset, or with another momentum.
            was_reset = is_initial(before) and differ(self._left, before)
            is_new = self._momentum is ...
            starts_afresh = momentum == 1 or (momentum is None and is_initial(before))
            retuned = starts_afresh if is_new else momentum != self._momentum
            self._was_probed = self._left is None and is_initial(before)
            self._is_recomputing |= was_reset or retuned
            if not self._is_recomputing:
                moves = self._dropped if stack.output_is_dropped() else self._moves
                moves["no-gradient-as-frozen" if frozen else "no-grad-as-eval"] += 1

    def _note_eval(self, layer: nn.Module, running: Tensor, steps: int) -> Stretch:
        self._is_recomputing, self._is_frozen = False, is_frozen(layer)
        # Passes for the buffers' sake alone, which eval now uses. A warm-up is too short for that.
        if self._dropped.total() <= _STRAY_CALLS:
            self._moves += self._dropped
        self._dropped.clear()
        parameters, self._parameters = self._parameters, sum_of_parameters(layer)
        if self._stretch is None or differ(self._stretch.running, running):
            self._stretch = Stretch(running, float(getattr(layer, "eps", 1e-5)))
            self._learned_on = 0
        elif steps != self._steps:
            # A layer that itself learns, and has never had statistics, was left in eval mode.
            self._is_learning |= torch.is_grad_enabled() and not self._is_frozen
            # One that changes without learning is a copy, such as an average of the weights.
            is_stale = is_initial(running) if self._is_learning else parameters != self._parameters
            self._learned_on = 0 if is_stale else self._learned_on + 1
        self._steps, self._moves_since = steps, 0
        return self._stretch
