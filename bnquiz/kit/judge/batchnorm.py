"""The checks for a layer with running statistics, and torch's BatchNorm for any shape."""

from typing import Any

import numpy as np
from msgspec.structs import replace
from torch import Tensor, nn

from bnquiz.kit.judge import flaws
from bnquiz.kit.judge.compare import LARGE_MEAN, LARGE_MEAN_TOLERANCE, UNCHANGED, aligned
from bnquiz.kit.judge.flaws import Flaws, Pool, along_channels
from bnquiz.kit.judge.inputs import Case, Inputs
from bnquiz.kit.judge.norms import NormChecks, Setup, by_channel
from bnquiz.kit.judge.shapes import BY_RANK
from bnquiz.kit.judge.task import Check, Seen, Suspects, Task
from bnquiz.language import Text

_BUFFERS = ["layer.running_mean", "layer.running_var"]
_SETTINGS = "eps=1e-5, momentum=0.3"
_NOT_SAVED = Text(
    "A checkpoint does not bring the running statistics back, so a loaded model would evaluate "
    "without them. Keep them with register_buffer, in one shape: buffers are saved, and "
    "follow .to().",
    "checkpoint 恢复不了滑动统计量，加载后的模型在 eval 时就用不上它们。"
    "请用 register_buffer 注册，并保持形状不变：buffer 会随模型保存，也会跟着 .to() 迁移。",
)
_EXTRA_PARAMETERS = Text(
    "parameters() holds more than γ and β. What is not learned belongs in a buffer, "
    "where requires_grad_(True) and the optimizer cannot reach it.",
    "parameters() 里除了 γ 和 β 还有别的张量。不需要学习的量应该放进 buffer，"
    "这样 requires_grad_(True) 和优化器都碰不到它。",
)


class TorchBatchNorm(nn.BatchNorm1d):
    """BatchNorm2d is BatchNorm1d over the flattened image."""

    def forward(self, input: Tensor) -> Tensor:
        if input.dim() < 4:
            return super().forward(input)
        return super().forward(input.flatten(2)).view_as(input)


def flawed_forward(flaw: Flaws, layer: Any, x: Tensor, pool: Pool = flaws.per_channel) -> Tensor:
    if layer.training or flaw.batch_statistics_in_eval:
        mean, variance, stored = flaws.statistics(x, pool, flaw)
        if layer.training and not flaw.pool:
            layer.running_mean = flaws.blend(layer.running_mean, mean, layer.momentum, flaw)
            layer.running_var = flaws.blend(layer.running_var, stored, layer.momentum, flaw)
    else:
        mean, variance = along_channels(layer.running_mean, x), along_channels(layer.running_var, x)
    y = flaws.normalise(x, mean, variance, layer.eps, flaw)
    weight, bias = along_channels(layer.weight, x), along_channels(layer.bias, x)
    return flaws.scale_and_shift(y, weight, bias, flaw)


def batchnorm_task(inputs: Inputs) -> Task:
    usual = by_channel((3, 2), (2, 2, 3), (2, 3, 2, 2))
    unusual = by_channel((2, 1), (1, 2, 2), (2, 2, 1, 1), (3, 3, 3), (1, 1, 2, 3), (12, 5, 4, 3))
    checks = BatchNormChecks("BatchNorm", inputs, usual, unusual)
    steps = [*checks.with_state(flaws.WRONG_AXES), checks.mixed_shapes(), checks.large_mean()]
    return checks.task(TorchBatchNorm, flawed_forward, steps)


class BatchNormChecks(NormChecks):
    smaller_call = "layer(x[1:])"
    settings = ("eps", "momentum")

    @property
    def call_on_copy(self) -> str:
        """So that a layer which changes its input fails that check alone."""
        return self.call.replace("(x", "(x.clone()", 1)

    def remarks(self) -> list[Check]:
        new = f"loaded = {self.name}({self.small.arguments})"
        saved = [
            self.case(self.small, self.call, new, "loaded.load_state_dict(layer.state_dict())")
        ]
        return [
            Check(_NOT_SAVED, saved, ["loaded.running_mean", "loaded.running_var"]),
            Check(_EXTRA_PARAMETERS, self.plain[:1], ["len([*layer.parameters()])"]),
        ]

    def with_state(self, suspects: Suspects) -> list[Check]:
        small, step = self.small, f"y = {self.call_on_copy}"
        evaluated = [self._evaluated(setup) for setup in self.usual]
        graph = [self.case(small, "x.requires_grad_()", step)]
        through_eval = self.backward(
            self.usual[-1], self.call_on_copy, "layer.eval()", settings="eps=1e-5, momentum=0.0"
        )
        return [
            self.start("running_mean", "running_var"),
            *self.forward(suspects),
            *self._running(),
            Check(
                Text("The statistics stay out of the graph", "滑动统计量不进入计算图"),
                graph,
                [f"{buffer}.requires_grad" for buffer in _BUFFERS],
                means="buffers-hold-graph",
                independent=True,
            ),
            Check(
                Text("Eval mode uses the running statistics", "eval 模式使用滑动统计量"),
                [*evaluated, *self._unusual_eval()],
                ["y"],
                flaws.BATCH_IN_EVAL | flaws.EPS | flaws.AFFINE,
            ),
            Check(
                Text("Eval mode leaves them alone", "eval 模式不更新滑动统计量"),
                [self._evaluated(setup) for setup in self.usual],
                _BUFFERS,
                means="updates-in-eval",
                tolerance=UNCHANGED,
                independent=True,
            ),
            self.gradients(through_eval),
            self._switching(),
            self.defaults("y", *_BUFFERS),
            self.in_order("0.5, 0.3", "y", *_BUFFERS),
        ]

    def mixed_shapes(self) -> Check:
        lines = ["layer(x)", "y = layer(x[:, :, 0])", "layer.eval()", "z = layer(x[:, :, 1:])"]
        mixed = self.case(Setup("2", (3, 2, 3), (2,)), *lines, settings=_SETTINGS)
        return Check(
            Text("One layer, inputs of several shapes", "同一个层接收不同形状的输入"),
            [replace(mixed, shapes=(BY_RANK[2], BY_RANK[3]))],
            ["y", *_BUFFERS, "z"],
        )

    def large_mean(self) -> Check:
        cases = []
        for setup in by_channel((4, 2), (5, 8), (3, 6, 2, 2)):
            x = self.inputs.batch(*setup.shape, shift=LARGE_MEAN)
            near = self.case(setup, x=x - LARGE_MEAN, settings="momentum=1.0")
            cases.append(replace(near, given={"x": x}, control=near))
        return Check(
            Text("A mean far larger than the spread", "均值远大于标准差的输入"),
            cases,
            ["y", "layer.running_var"],
            means="variance-cancellation",
            only_if=_only_the_variance_is_off,
            tolerance=LARGE_MEAN_TOLERANCE,
        )

    def _running(self) -> list[Check]:
        small, last = self.small, self.usual[-1]
        setups = [*self.usual, *self.unusual[:2], self.largest]
        cases = [
            *(self.case(setup, settings=_SETTINGS) for setup in setups),
            self.case(small, settings="eps=0.5, momentum=1.0"),
            self.case(small, settings="eps=1e-5, momentum=0.0"),
            self.case(
                last,
                "for x in batches:",
                f"    {self.call_on_copy}",
                self.smaller_call,
                settings="eps=1e-5, momentum=0.2",
                batches=[self.inputs.batch(*last.shape) for _ in range(4)],
            ),
        ]
        mean = Text("running_mean, over several steps", "多步之后的 running_mean")
        variance = Text("running_var, over several steps", "多步之后的 running_var")
        return [
            Check(mean, cases, _BUFFERS[:1], flaws.MOMENTUM),
            Check(variance, cases, _BUFFERS[1:], flaws.STORED_VARIANCE | flaws.MOMENTUM),
        ]

    def _evaluated(self, setup: Setup, eps: str = "1e-5", scale: float = 1) -> Case:
        # One step first: until then, a solution's statistics need not have their final shape.
        return self.case(
            setup,
            self.call_on_copy,
            "assign(layer, running_mean=mean, running_var=var)",
            "layer.eval()",
            f"y = {self.call}",
            settings=f"eps={eps}, momentum=0.3",
            affine=True,
            scale=scale,
            mean=self.inputs.batch(*setup.parameter_shape, scale=scale),
            var=self.inputs.variances(*setup.parameter_shape, scale=scale**2),
        )

    def _unusual_eval(self) -> list[Case]:
        shape = self.small.shape
        one_sample = Setup(self.small.arguments, (1, *shape[1:]), self.small.parameter_shape)
        return [
            self._evaluated(self.usual[-1], eps="1e-4", scale=0.001),
            self._evaluated(self.usual[-1], scale=0),
            self.case(one_sample, "layer.eval()", f"y = {self.call}"),
        ]

    def _switching(self) -> Check:
        lines = [
            "layer.eval()",
            self.call,
            "layer.train()",
            "with torch.no_grad():",
            f"    trained = {self.call}",
            "    layer.eval()",
            f"    y = {self.call}",
        ]
        return Check(
            Text("Back and forth, and under no_grad", "来回切换模式，以及在 no_grad 下"),
            [self.case(self.usual[1], *lines, settings=_SETTINGS)],
            ["trained", *_BUFFERS, "y"],
        )


def _only_the_variance_is_off(yours: Seen, expected: Seen) -> bool:
    """Cancellation stretches a channel's output, or makes it NaN. It does not move or bend it."""
    if (pair := aligned(yours["y"], expected["y"])) is None:
        return False
    stored = aligned(yours["layer.running_var"], expected["layer.running_var"])
    if stored is None or (np.abs(stored[0] - stored[1]) > 1e-6 * LARGE_MEAN**2).any():
        return False  # more than a few steps of float32 at the square of the mean
    for given, wanted in zip(*(np.moveaxis(each, 1, 0) for each in pair), strict=True):
        if not (wanted**2).sum() > 0:
            return False
        stretch = (given * wanted).sum() / (wanted**2).sum()
        if stretch < 0.05 or np.abs(given - stretch * wanted).max() > 0.01 * stretch:
            return False
    return True
