import tempfile
from copy import deepcopy
from types import SimpleNamespace

import torch
from torch import nn

from bnquiz.kit.hunt import Hunt, Symptom, altered, gap, judge, watched
from bnquiz.kit.judge.shortcuts import KernelWatch
from bnquiz.language import Text

seed = 0
source = None  # the program to judge; None: the clean one beside this file


@torch.no_grad()
def trained(eps):
    block = nn.Conv2d(3, 3, 3), nn.BatchNorm2d(3, eps), nn.ReLU()
    model = nn.Sequential(*block, nn.Flatten(), nn.BatchNorm1d(12, eps))
    model[0].bias.uniform_(0.3, 1)
    for bn in model[1], model[4]:
        bn.weight.uniform_(1.2, 2)[0] *= -1
        bn.bias.normal_(0.5, 0.3)
        bn.running_mean.normal_(0, 0.3)
        bn.running_var.uniform_(0.1, 0.6)
    return model


def observe(program):
    models, x = [trained(1e-3), trained(0.05)], torch.randn(8, 3, 4, 4)
    with torch.no_grad():
        expected = [deepcopy(model).eval()(x) for model in models]
    with tempfile.TemporaryDirectory() as folder:
        paths = [f"{folder}/{n}.pt" for n in range(len(models))]
        for model, path in zip(models, paths, strict=True):
            program.save(model, path)
            with torch.no_grad():  # from here on, only the file has the model
                for tensor in model.state_dict().values():
                    tensor.zero_()
        served = [program.serve(path) for path in paths]
    with watched(nn.BatchNorm2d) as unfolded, torch.no_grad():
        got = [model(x) for model in served]
        in_pair = [model(x[:2]) for model in served]
    # Module hooks see neither TorchScript nor F.batch_norm.
    with torch.no_grad(), KernelWatch(kernels := []):
        served[0](x)
    return SimpleNamespace(**locals())


def ignores_neighbours(seen):
    if (off := max(gap(a, b[:2]) for a, b in zip(seen.in_pair, seen.got, strict=True))) > 1e-3:
        raise Symptom(
            f"The served outputs for one sample change by up to {off:.2g} with its batch.",
            f"上线后，同一个样本换一个 batch，输出最多会变 {off:.2g}。",
        )


def same_outputs(seen):
    if (off := max(map(gap, seen.got, seen.expected))) > 1e-3:
        raise Symptom(
            f"The served outputs differ from the trained model's by up to {off:.2g}.",
            f"上线模型的输出与训练好的模型最多相差 {off:.2g}。",
        )


def is_folded(seen):
    if seen.unfolded or len(seen.kernels) > 1:  # the BatchNorm1d stays
        raise Symptom(
            "The served model still calls a BatchNorm2d.", "上线的模型仍然在调用 BatchNorm2d。"
        )


checks = {
    Text("An output does not depend on its batch", "输出与所在 batch 无关"): ignores_neighbours,
    Text("The served outputs are the trained model's", "上线模型与训练好的模型一致"): same_outputs,
    Text("The BatchNorm2d is folded away", "BatchNorm2d 已被融合"): is_folded,
}
sabotage = {
    Text("the served model", "上线的模型"): lambda program: altered(
        program, "serve", lambda served, *_: nn.Sequential(served, nn.Tanh())
    ),
    # Only the trained model still has this layer, whether it is called before or after `save`.
    Text("the trained model", "训练好的模型"): lambda _: altered(
        nn.BatchNorm2d, "forward", lambda y, layer, *_: y if layer.training else y + 1
    ),
}
report = judge(Hunt(["save", "serve"], observe, checks, sabotage), source, __file__, seed)
