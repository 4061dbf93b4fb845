"""Runs a hand-written RMSNorm and nn.RMSNorm through the same steps, and compares them."""

from msgspec.structs import replace
from torch import nn

from bnquiz.kit.judge import Inputs, flaws, judge
from bnquiz.kit.judge.flaws import Flaws
from bnquiz.kit.judge.norms import NormChecks, Setup

device = "cpu"
seed = None  # None: fresh inputs each time
source = None  # the code to judge; None: the solution beside this file

inputs = Inputs(seed)


def oracle(dim, eps=1e-6):
    return nn.RMSNorm(dim, eps)


def flawed(flaw, layer, x):
    flaw = replace(flaw, centred=bool(flaw.centred))  # no mean, unless that is the fault
    return flaws.forward(x, flaws.over(x.dim() - 1), layer.weight, 0, layer.eps, flaw)


def by_last(*shapes):
    kinds = {2: "(N, D)", 3: "(N, L, D)", 4: "(N, H, L, D)"}
    return [Setup(str(shape[-1]), shape, shape[-1:], kinds[len(shape)]) for shape in shapes]


usual, unusual = by_last((2, 3), (2, 3, 4)), by_last((1, 3), (3, 3, 3), (2, 1, 3, 48))
suspects = {
    "rms-norm-centres": [Flaws(centred=True), Flaws(centred=True, unbiased=True)],
    "rms-or-length": [Flaws(summed=True)],
}

checks = NormChecks("RMSNorm", inputs, usual, unusual, parameters=("weight",))
task = checks.task(oracle, flawed, checks.without_state(suspects))
report = judge(task, source, __file__, device, inputs.seed)
