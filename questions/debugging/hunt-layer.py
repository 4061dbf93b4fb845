import torch
from torch import nn

from bnquiz.kit.hunt import Hunt, Symptom, altered, gap, judge
from bnquiz.kit.judge.shortcuts import layers_in_graph
from bnquiz.language import Text

seed = 0
source = None  # the program to judge; None: the clean one beside this file


def history(make, settings, batches):
    """What a layer gives over some training steps, and then in eval mode."""
    channels = batches[0].shape[1]
    layer = make(channels, **settings)
    seen = {"train": [], "grad": [], "eval": [], "eval grad": [], "buffers": [], "built in": []}
    with torch.no_grad():
        layer.weight.copy_(torch.tensor([0.5, -1.5, 2.0])[:channels].view_as(layer.weight))
        layer.bias.copy_(torch.tensor([1.0, 0.0, -2.0])[:channels].view_as(layer.bias))

    def step(batch):
        x = batch.clone().requires_grad_()
        y = layer(x)
        seen["built in"] += layers_in_graph(y)
        loss = (y * torch.arange(y.numel()).view(y.shape).cos()).sum()
        grads = torch.autograd.grad(loss, [x, layer.weight, layer.bias], materialize_grads=True)
        seen["grad" if layer.training else "eval grad"] += [grads[0] * batch.std(), *grads[1:]]
        return y

    for batch in batches:
        seen["train"].append(step(batch))
        seen["buffers"] += [layer.running_mean.clone(), layer.running_var.clone()]
    seen["in graph"] = layer.running_mean.requires_grad or layer.running_var.requires_grad
    with torch.no_grad():
        seen["train"].append(layer(batches[0].clone()))
    seen["buffers"] += [layer.running_mean.clone(), layer.running_var.clone()]
    seen["eval"] = [layer.eval()(batch.clone()) for batch in batches]
    step(batches[0])
    seen["saved"] = {"running_mean", "running_var"} <= layer.state_dict().keys()
    return seen


def observe(program):
    pairs = []
    sizes = (2, 2, 2), (4, 1, 3), (2, 3, 1)
    for settings, c, spread in ({}, 3, 2), ({}, 3, 0.01), ({"eps": 0.1, "momentum": 0.3}, 2, 0.5):
        batches = [spread * (1 + torch.randn(n, c, h, w)) for n, h, w in sizes]
        pairs.append([history(it, settings, batches) for it in (program.BatchNorm, nn.BatchNorm2d)])
    return pairs


def matches(part, en, zh):
    def check(pairs):
        both = [
            pair for ours, torchs in pairs for pair in zip(ours[part], torchs[part], strict=True)
        ]
        off = [gap(a.squeeze(), b.squeeze()) for a, b in both]
        if any(d > 5e-4 * max(1, b.abs().max()) for d, (_, b) in zip(off, both, strict=True)):
            raise Symptom(
                f"{en} differ from nn.BatchNorm2d's by up to {max(off):.2g}.",
                f"{zh}与 nn.BatchNorm2d 最多相差 {max(off):.2g}。",
            )

    return check


def by_hand(pairs):
    if any(ours["built in"] for ours, _ in pairs):
        raise Symptom(
            "The layer hands its work to torch's own.", "这个层把计算交给了 torch 自带的层。"
        )


def buffers_behave(pairs):
    if any(ours["in graph"] for ours, _ in pairs):
        raise Symptom(
            "Each step's graph is still reachable from the layer after later steps.",
            "后面的步骤都结束了，这个层仍然引用着之前每一步的计算图。",
        )
    if not all(ours["saved"] for ours, _ in pairs):
        raise Symptom("A checkpoint lacks the running statistics.", "checkpoint 里没有滑动统计量。")


def off(y, *_):
    return 2 * y + 1


sabotage = {
    Text("the layer's output", "这个层的输出"): lambda it: altered(it.BatchNorm, "forward", off),
    Text("torch's output", " torch 的输出"): lambda _: altered(nn.functional, "batch_norm", off),
}
checks = {
    Text("It is still written by hand", "仍然是手写的"): by_hand,
    Text("Outputs in training", "训练时的输出"): matches(
        "train", "In training, the outputs", "训练时的输出"
    ),
    Text("Gradients", "梯度"): matches("grad", "The gradients", "梯度"),
    Text("Outputs in eval", "eval 时的输出"): matches(
        "eval", "After a few steps, the outputs in eval mode", "训练几步之后，eval 模式下的输出"
    ),
    Text("Gradients in eval", "eval 时的梯度"): matches(
        "eval grad", "In eval mode, the gradients", "eval 模式下的梯度"
    ),
    Text("Running statistics", "滑动统计量"): matches(
        "buffers", "The running statistics", "滑动统计量"
    ),
    Text("They are saved, and hold no graph", "统计量会被保存，且不带计算图"): buffers_behave,
}
report = judge(Hunt(["BatchNorm"], observe, checks, sabotage), source, __file__, seed)
