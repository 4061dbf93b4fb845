"""Compares a hand-written training-mode forward pass with F.batch_norm."""

from functools import partial

import torch
import torch.nn.functional as F

from bnquiz.kit.judge import Check, Inputs, Shortcuts, Task, case, flaws, judge, untouched
from bnquiz.kit.judge.compare import LARGE_MEAN
from bnquiz.kit.judge.norms import (
    AFFINE_CHECK,
    EPS_CHECK,
    GRADIENT_CHECK,
    drift_remark,
    shape_check,
)

device = "cpu"
seed = None  # None: fresh inputs each time
source = None  # the code to judge; None: the solution beside this file

inputs = Inputs(seed)
FORWARD = "y = batch_norm(x, weight, bias, eps)"
BACKWARD = """
    for tensor in (x, weight, bias):
        tensor.requires_grad_()
    (batch_norm(x, weight, bias, eps) * grad_y).sum().backward()
"""


def oracle(x, weight, bias, eps):
    return F.batch_norm(x, None, None, weight, bias, training=True, eps=eps)


def example(*shape, code=FORWARD, eps=1e-5, scale=1, shift=0, affine=False, **more):
    x, channels = inputs.batch(*shape, scale=scale, shift=shift), shape[1]
    weight = inputs.weights(channels) if affine else torch.ones(channels)
    bias = inputs.batch(channels) if affine else torch.zeros(channels)
    return case(code, x=x, weight=weight, bias=bias, eps=eps, **more)


def with_backward(shape, **settings):
    return example(*shape, code=BACKWARD, affine=True, grad_y=inputs.batch(*shape), **settings)


usual = [(3, 2), (2, 3, 2, 2)]
unusual = [(2, 1), (2, 2, 1, 1), (1, 1, 2, 3), (3, 3, 3, 3), (12, 5, 4, 3)]
plain = [example(*shape) for shape in usual + unusual]
affine = [example(*shape, affine=True) for shape in usual]
small = [example(3, 2, scale=0.001), example(3, 2, eps=0.5), example(2, 3, 2, 2, scale=0)]
backward = [
    *map(with_backward, usual),
    with_backward((2, 2, 2, 3), eps=0.5),
    with_backward((3, 2), scale=0),
]

task = Task(
    "batch_norm",
    oracle,
    [
        shape_check(
            plain, plain[:2], flaws.UNBIASED | flaws.NO_ROOT | flaws.LARGE_EPS, flaws.WRONG_AXES
        ),
        untouched(affine, "x", "weight", "bias"),
        Check(AFFINE_CHECK, affine, ["y"], flaws.AFFINE),
        Check(EPS_CHECK, small, ["y"], flaws.EPS),
        Check(
            GRADIENT_CHECK,
            backward,
            ["x.grad", "weight.grad", "bias.grad"],
            flaws.DETACHED,
            autograd=True,
        ),
    ],
    Shortcuts(affine),
    imitate=lambda suspect: partial(flaws.batch_norm, flaws=suspect),
    numpy=True,
    remarks=[drift_remark(example(5, 8, shift=LARGE_MEAN))],
)
report = judge(task, source, __file__, device, inputs.seed)
