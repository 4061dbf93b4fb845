"""Reading a layer and its input, with no effect on either, on autograd or on random numbers."""

import math

import torch
from torch import Tensor, nn
from torch.nn.modules.batchnorm import _BatchNorm, _NormBase

_NAMES = (("running_mean", "running_var"), ("moving_mean", "moving_var"))


def is_batch_norm(module: nn.Module) -> bool:
    """Torch's own, or a hand-written layer that keeps running statistics. InstanceNorm is not."""
    if isinstance(module, _NormBase):
        return isinstance(module, _BatchNorm)
    return not isinstance(module, torch.jit.ScriptModule) and _statistics(module) is not None


def buffers_of(layer: nn.Module) -> Tensor | None:
    """A copy of the running mean and variance, as (2, C) on the CPU."""
    pair = _statistics(layer)
    return pair and torch.stack([it.detach().flatten() for it in pair]).cpu().double()


def moments(x: Tensor) -> Tensor:
    """Each channel's mean and biased variance, as (2, C) on the CPU."""
    x, axes = x.detach(), [0, *range(2, x.dim())]
    x = x if x.dtype == torch.float64 else x.float()
    mean = x.mean(axes, keepdim=True)
    return torch.stack([mean.flatten(), (x - mean).square_().mean(axes)]).cpu().double()


def differ(before: Tensor | None, after: Tensor | None) -> bool:
    if before is None or after is None or torch.equal(before, after):
        return False
    return not torch.equal(before.nan_to_num(math.pi), after.nan_to_num(math.pi))


def is_frozen(layer: nn.Module) -> bool:
    parameters = list(layer.parameters(recurse=False))
    return bool(parameters) and not any(p.requires_grad for p in parameters)


def is_dummy(x: Tensor) -> bool:
    """One sample over and over, as in a batch of zeros that only finds a shape."""
    return len(x) > 1 and torch.equal(x[0], x[-1]) and bool((x == x[0]).all())


def sum_of_parameters(layer: nn.Module) -> float:
    return sum(p.detach().sum().item() for p in layer.parameters(recurse=False))


def is_initial(buffers: Tensor | None) -> bool:
    return buffers is not None and bool((buffers[0] == 0).all() and (buffers[1] == 1).all())


def _statistics(module: nn.Module) -> tuple[Tensor, Tensor] | None:
    # Not getattr: a wrapper may hand on its child's, and a miss is slow.
    for held in (module._buffers, vars(module), module._parameters):
        for mean, var in _NAMES:
            if isinstance(a := held.get(mean), Tensor) and isinstance(b := held.get(var), Tensor):
                return a, b
    return None
