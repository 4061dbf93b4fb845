"""Compares a hand-written backward pass with autograd through F.batch_norm."""

from functools import partial

import torch
import torch.nn.functional as F
from torch.autograd import forward_ad

from bnquiz.kit.judge import Check, Inputs, Shortcuts, Task, case, flaws, judge, untouched
from bnquiz.kit.judge.norms import EPS_CHECK
from bnquiz.language import Text

device = "cpu"
seed = None  # None: fresh inputs each time
source = None  # the code to judge; None: the solution beside this file

inputs = Inputs(seed)


def by_autograd(forward, grad_y, x, weight, eps):
    leaves = [t.clone().requires_grad_() for t in (x, weight, torch.zeros_like(weight))]
    return torch.autograd.grad((forward(*leaves, eps) * grad_y).sum(), leaves)


def torch_forward(x, weight, bias, eps):
    return F.batch_norm(x, None, None, weight, bias, training=True, eps=eps)


def flawed(flaw, grad_y, x, weight, eps):
    grad_x, *affine = by_autograd(partial(flaws.batch_norm, flaws=flaw), grad_y, x, weight, eps)
    return grad_x, *(grad / (x[:, 0].numel() if flaw.averaged else 1) for grad in affine)


def example(*shape, eps=1e-5, scale=1):
    return case(
        "grad_x, grad_weight, grad_bias = batch_norm_backward(grad_y, x, weight, eps)",
        grad_y=inputs.batch(*shape),
        x=inputs.batch(*shape, scale=scale),
        weight=inputs.weights(shape[1]),
        eps=eps,
    )


shapes = [(4, 1), (4, 3), (1, 2, 2, 3), (5, 2, 1, 1), (3, 3, 3, 3), (6, 4, 2, 3)]
plain = [example(*shape) for shape in shapes]
small = [example(4, 2, eps=0.5), example(4, 2, scale=0.001), example(4, 2, scale=0)]
gradients = ["grad_x", "grad_weight", "grad_bias"]
AVERAGED = {"affine-gradient-averaged": [flaws.Flaws(averaged=True)]}


def gradient_of(name, suspects):
    """Each may be right on (N, C) alone, as when m is taken to be N."""
    title, watch = Text(f"The gradient of {name}", f"{name} 的梯度"), [f"grad_{name}"]
    ordinary = Check(title, [plain[1], plain[-1]], watch, suspects)
    return Check(title, plain, watch, suspects, by_shape=ordinary)


task = Task(
    "batch_norm_backward",
    partial(by_autograd, torch_forward),
    [
        gradient_of("bias", AVERAGED),
        gradient_of("weight", flaws.UNBIASED | AVERAGED),
        gradient_of("x", flaws.DETACHED),
        untouched(plain, "grad_y", "x", "weight"),
        Check(EPS_CHECK, small, gradients, flaws.EPS),
    ],
    Shortcuts(
        plain[1:3], functions=[torch.autograd.backward, torch.autograd.grad, forward_ad.make_dual]
    ),
    imitate=lambda suspect: partial(flawed, suspect),
    numpy=True,
)
report = judge(task, source, __file__, device, inputs.seed)
