"""Compares a hand-written eval-mode forward pass with F.batch_norm."""

from functools import partial

import torch.nn.functional as F

from bnquiz.kit.judge import (
    Check,
    Inputs,
    Shortcuts,
    Task,
    case,
    flaws,
    judge,
    untouched,
)
from bnquiz.kit.judge.norms import EPS_CHECK, shape_check

device = "cpu"
seed = None  # None: fresh inputs each time
source = None  # the code to judge; None: the solution beside this file

inputs = Inputs(seed)


def oracle(x, mean, var, weight, bias, eps):
    return F.batch_norm(x, mean, var, weight, bias, training=False, eps=eps)


def flawed(flaw, x, mean, var, weight, bias, eps):
    if flaw.batch_statistics_in_eval:
        return flaws.batch_norm(x, weight, bias, eps, flaw)
    mean, var, weight, bias = (flaws.along_channels(t, x) for t in (mean, var, weight, bias))
    return flaws.scale_and_shift(flaws.normalise(x, mean, var, eps, flaw), weight, bias, flaw)


def example(*shape, eps=1e-5, scale=1):
    channels = shape[1]
    return case(
        "y = batch_norm_eval(x, running_mean, running_var, weight, bias, eps)",
        x=inputs.batch(*shape, scale=scale),
        running_mean=inputs.batch(channels, scale=scale),
        running_var=inputs.variances(channels, scale=scale**2),
        weight=inputs.weights(channels),
        bias=inputs.weights(channels),
        eps=eps,
    )


shapes = [(3, 2), (1, 6), (2, 3, 2, 2), (1, 6, 1, 1), (4, 1, 3, 2), (3, 3, 3, 3)]
plain = [example(*shape) for shape in shapes]
small = [
    example(3, 2, scale=0.001),
    example(3, 2, eps=0.5),
    example(2, 3, 2, 2, scale=0),
]
suspects = flaws.BATCH_IN_EVAL | flaws.UNBIASED | flaws.NO_ROOT | flaws.AFFINE | flaws.LARGE_EPS

task = Task(
    "batch_norm_eval",
    oracle,
    [
        shape_check(plain, [plain[0], plain[2]], suspects, {}),
        untouched(plain, "x", "running_mean", "running_var", "weight", "bias"),
        Check(EPS_CHECK, small, ["y"], flaws.EPS),
    ],
    Shortcuts(plain[:3]),
    imitate=lambda suspect: partial(flawed, suspect),
    numpy=True,
)
report = judge(task, source, __file__, device, inputs.seed)
