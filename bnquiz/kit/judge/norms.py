"""The checks that every normalisation layer gets."""

from collections.abc import Callable
from typing import Any

import torch
from msgspec import Struct
from msgspec.structs import replace
from torch import Tensor

from bnquiz.kit.judge import flaws, starts
from bnquiz.kit.judge.compare import LARGE_MEAN, LARGE_MEAN_TOLERANCE
from bnquiz.kit.judge.flaws import Flaws
from bnquiz.kit.judge.inputs import Case, Inputs
from bnquiz.kit.judge.layer import HELPERS, as_layer, with_forward
from bnquiz.kit.judge.shapes import BY_RANK
from bnquiz.kit.judge.shortcuts import Shortcuts
from bnquiz.kit.judge.task import Check, Subject, Suspects, Task, untouched
from bnquiz.language import Text

Shape = tuple[int, ...]

SHAPE_CHECK = Text("Normalises every shape", "各种形状都能正确归一化")
GRADIENT_CHECK = Text("Gradients", "梯度")
EPS_CHECK = Text("eps, also where the variance is tiny or 0", "eps，包括方差极小或为 0 的情况")
AFFINE_CHECK = Text("Scale and shift", "缩放和平移")
_DRIFTS = Text(
    "At a mean of 3,000 the output drifts from torch's. E[x²] − E[x]² does that in float32: "
    "subtract the mean first, then square.",
    "均值为 3000 时，输出会偏离 torch。float32 下用 E[x²] − E[x]² 就会这样：应该先减均值，再平方。",
)


def shape_check(
    cases: list[Case], ordinary: list[Case], anywhere: Suspects, more: Suspects
) -> Check:
    """`ordinary` has a case for each shape. The faults in `anywhere` show on any shape."""
    probe = Check(SHAPE_CHECK, ordinary, ["y"], anywhere)
    return Check(SHAPE_CHECK, cases, ["y"], anywhere | more, by_shape=probe)


def drift_remark(far_out: Case) -> Check:
    return Check(_DRIFTS, [far_out], ["y"], tolerance=LARGE_MEAN_TOLERANCE)


class Setup(Struct, frozen=True):
    arguments: str  # of the constructor, before eps
    shape: Shape  # of the input
    parameter_shape: Shape
    kind: str = ""  # what to call such an input, if its second dimension is no channel

    @property
    def name(self) -> str:
        usual = BY_RANK.get(len(self.shape)) if self.parameter_shape == self.shape[1:2] else None
        return self.kind or usual or str(self.shape)


def by_channel(*shapes: Shape) -> list[Setup]:
    return [Setup(str(shape[1]), shape, (shape[1],)) for shape in shapes]


class NormChecks:
    """`usual` setups serve every check, so they are small. `unusual` ones test the output alone."""

    call = "layer(x)"
    settings: tuple[str, ...] = ("eps",)

    def __init__(
        self,
        name: str,
        inputs: Inputs,
        usual: list[Setup],
        unusual: list[Setup],
        parameters: tuple[str, ...] = ("weight", "bias"),
    ) -> None:
        self.name, self.inputs, self.parameters = name, inputs, parameters
        self.usual, self.unusual = usual, unusual
        self.small, self.largest = usual[0], unusual[-1]
        self.plain = [self.case(setup) for setup in usual]

    def task(self, oracle: Subject, flawed: Callable[..., Tensor], checks: list[Check]) -> Task:
        """`flawed(flaws, layer, x)` is the forward pass of torch's layer with faults put in."""

        def imitate(suspect: Flaws) -> Subject:
            return with_forward(oracle, lambda *args: flawed(suspect, *args))

        lines = [f"y = {self.call}", "layer.eval()", f"y = y + {self.call}", "y.sum().backward()"]
        shortcuts = Shortcuts([self.case(setup, *lines) for setup in self.usual])
        helpers, remarks = HELPERS | {"torch_layer": oracle}, self.remarks()
        return Task(
            self.name, oracle, checks, shortcuts, imitate, as_layer, helpers, remarks=remarks
        )

    def remarks(self) -> list[Check]:
        x = self.inputs.batch(*self.largest.shape, shift=LARGE_MEAN)
        return [drift_remark(self.case(self.largest, x=x))]

    def without_state(self, suspects: Suspects) -> list[Check]:
        """For a layer that does the same in both modes."""
        evaluated = [self.case(self.small, "layer.eval()", f"y = {self.call}", affine=True)]
        return [
            self.start(),
            *self.forward(suspects),
            self.gradients(),
            Check(Text("The same in eval mode", "eval 模式下结果相同"), evaluated, ["y"]),
            self.defaults("y"),
            self.in_order("0.5", "y"),
        ]

    def case(
        self,
        setup: Setup,
        *lines: str,
        settings: str = "eps=1e-5",
        affine: bool = False,
        scale: float = 1,
        **given: Any,
    ) -> Case:
        """A new layer, then these lines. Without any, one forward pass."""
        code = [f"layer = {self.name}({', '.join(filter(None, [setup.arguments, settings]))})"]
        if not {"x", "batches"} & given.keys():
            given["x"] = self.inputs.batch(*setup.shape, scale=scale)
        given |= self.beside_x(setup)
        if affine:
            given |= {name: self.inputs.weights(*setup.parameter_shape) for name in self.parameters}
            code.append(f"assign(layer, {', '.join(f'{n}={n}' for n in self.parameters)})")
        return Case(
            "\n".join([*code, *(lines or [f"y = {self.call}"])]), given, shapes=(setup.name,)
        )

    def beside_x(self, setup: Setup) -> dict[str, Tensor]:
        return {}

    def start(self, *buffers: str) -> Check:
        watch = [f"layer.{name}" for name in (*self.parameters, *buffers)]
        cases = [Case(f"layer = {self.name}({self.usual[-1].arguments})", {})]
        name = Text("Starting values, and what is learnable", "初始值，以及哪些是可学习参数")
        watch.append("learnable_values(layer)")
        return Check(name, cases, watch, signs=starts.SIGNS, mend=starts.as_torch_starts)

    def forward(self, suspects: Suspects) -> list[Check]:
        small, last = self.small, self.usual[-1]
        shapes = [
            *self.plain,
            *(self.case(setup) for setup in self.unusual[:-1]),
            self.case(self.largest, x=self.inputs.with_outlier(*self.largest.shape)),
            self.case(last, scale=1000),
        ]
        eps = [
            self.case(small, scale=0.001),
            self.case(small, settings="eps=0.5"),
            self.case(last, settings="eps=1e-4", scale=0.001),
            *(self.case(setup, x=torch.zeros(setup.shape)) for setup in (small, last)),
        ]
        affine = [self.case(setup, affine=True) for setup in self.usual]
        anywhere = flaws.UNBIASED | flaws.NO_ROOT | flaws.LARGE_EPS
        return [
            shape_check(shapes, self.plain, anywhere, suspects),
            untouched(self.plain, "x"),
            Check(AFFINE_CHECK, affine, ["y"], flaws.AFFINE),
            Check(EPS_CHECK, eps, ["y"], flaws.EPS),
        ]

    def gradients(self, *more: Case) -> Check:
        cases = [
            *(self.backward(setup) for setup in self.usual),
            self.backward(self.largest, settings="eps=0.5"),
            self.backward(self.small, scale=0),
        ]
        watch = ["x.grad", *(f"layer.{name}.grad" for name in self.parameters)]
        return Check(GRADIENT_CHECK, [*cases, *more], watch, flaws.DETACHED)

    def backward(self, setup: Setup, *first: str, **given: Any) -> Case:
        lines = [*first, "x.requires_grad_()", f"({self.call} * grad_y).sum().backward()"]
        return self.case(
            setup, *lines, affine=True, grad_y=self.inputs.batch(*setup.shape), **given
        )

    def defaults(self, *watch: str) -> Check:
        own = f"torch_layer({self.small.arguments})"
        spelled = ", ".join(f"{name}={own}.{name}" for name in self.settings)
        cases = []
        for scale in (1, 0.001):
            control = self.case(self.small, settings=spelled, scale=scale)
            code = self.case(self.small, settings="").code
            cases.append(replace(control, code=code, control=control))
        return Check(
            Text("Default settings", "默认参数"), cases, list(watch), means="wrong-default"
        )

    def in_order(self, settings: str, *watch: str) -> Check:
        name = Text("Settings given by position", "按位置传入的参数")
        return Check(name, [self.case(self.small, settings=settings)], list(watch))
