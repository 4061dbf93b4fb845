from collections import Counter
from copy import deepcopy
from itertools import pairwise
from types import SimpleNamespace

import torch
from torch import nn
from torch.nn.functional import cross_entropy

from bnquiz.kit.hunt import Hunt, Symptom, altered, gap, judge, spoilt, watched
from bnquiz.language import Text

seed = 0
source = None  # the program to judge; None: the clean one beside this file

EPOCHS = 3
BN = (nn.BatchNorm1d, nn.SyncBatchNorm)


def observe(program):
    centres = 5 + 14 * torch.linalg.qr(torch.randn(8, 3)).Q.T  # equally far from each other
    labels = [torch.arange(n) * 3 // n for n in (225, 70)]
    (x, y), (x_val, y_val) = ((centres[y] + 3 * torch.randn(len(y), 8), y) for y in labels)
    y_val[-2:] = 0  # two wrong labels, so that the short last batch has a loss unlike the rest
    with watched((*BN, nn.Linear)) as calls:
        model, losses = program.fit((x.clone(), y), (x_val.clone(), y_val), epochs=EPOCHS)
    with watched(BN) as served, torch.no_grad():
        model.eval()(x)
    # One sample more than a batch, whatever size the repair chose. And validation data of a
    # thousand times the size, which shows wherever it gets in.
    size = max((len(call.x) for call in calls if call.learned), default=32)
    some = torch.randperm(len(y))[: size + 1].sort().values
    loud_model, _ = program.fit((x[some], y[some]), (1e3 * x_val, y_val), epochs=2)
    # Other sizes again, so that trimming a sample, or a batch size that divides 70, is no repair.
    more, again = torch.randperm(len(y))[: size + 2].sort().values, torch.arange(-131, 0) % 70
    other_val = x_val[again], y_val[again]
    other = program.fit((x[more], y[more]), (x_val[again], y_val[again]), epochs=1)
    return SimpleNamespace(**locals())


def learned(seen):
    return [call for call in seen.calls if call.learned and isinstance(call.layer, BN)]


def keeps_bn(seen):
    if not (seen.served and learned(seen)):
        raise Symptom(
            "No BatchNorm layer is trained and then used.",
            "没有任何 BatchNorm 层参与训练并被使用。",
        )


@torch.no_grad()
def ignores_neighbours(seen):
    few = seen.x_val[:8]
    if (off := gap(seen.model(few), seen.model(seen.x_val)[:8])) > 1e-3:
        raise Symptom(
            f"In eval mode, a sample's scores change by up to {off:.2g} with its batch.",
            f"eval 模式下，同一个样本换一个 batch，得分最多会变 {off:.2g}。",
        )


@torch.no_grad()
def reports_true_loss(seen):
    if len(seen.losses) != EPOCHS:
        n = len(seen.losses)
        raise Symptom(
            f"{EPOCHS} epochs give {n} losses.", f"{EPOCHS} 个 epoch 给出了 {n} 个 loss。"
        )
    if len({float(loss) for loss in seen.losses}) == 1:
        raise Symptom("Every epoch reports the same loss.", "每个 epoch 报告的 loss 都一样。")
    last_loss_is_true(seen.model, seen.losses, seen.x_val, seen.y_val)
    last_loss_is_true(*seen.other, *seen.other_val)


def last_loss_is_true(model, losses, x, y):
    told, true = float(losses[-1]), cross_entropy(model.eval()(x), y).item()
    if not abs(told - true) <= 1e-3 * max(true, 0.1):
        raise Symptom(
            f"The last loss on {len(y)} validation samples is given as {told:.4g}. "
            f"The finished model's is {true:.4g}.",
            f"最后一次在 {len(y)} 个验证样本上报告的 loss 是 {told:.4g}，"
            f"而训练好的模型实际是 {true:.4g}。",
        )


def validation_stays_out(seen):
    largest = max((b.abs().max().item() for b in seen.loud_model.buffers()), default=0)
    if not largest < 1e4:
        raise Symptom(
            f"With validation inputs 1,000 times as large, a buffer ends at {largest:.2g}.",
            f"把验证集的输入放大 1000 倍，训练结束后 buffer 里出现了 {largest:.2g}。",
        )
    scored = sum(len(call.x) for call in seen.calls if call.x.shape[1] == 8 and is_val(seen, call))
    if scored < EPOCHS * len(seen.y_val):
        raise Symptom(
            f"In {EPOCHS} epochs, the {len(seen.y_val)} validation samples got {scored} scores.",
            f"{EPOCHS} 个 epoch 里，{len(seen.y_val)} 个验证样本一共只被计算了 {scored} 次。",
        )


def is_val(seen, call):
    """By what it is not, as the model may scale its inputs first."""
    return not call.learned and not torch.isin(call.x[0], seen.x).all()


def trains_on_batches(seen):
    calls = [call for call in learned(seen) if len(call.x) > 1]
    if stale := sum(not call.training for call in calls):
        raise Symptom(
            f"The running statistics stood still in {stale} of {len(calls)} training steps.",
            f"{len(calls)} 个训练步里，有 {stale} 步滑动统计量没有更新。",
        )


def steps_on_own_gradient(seen):
    calls = sorted((call for call in seen.calls if call.learned), key=lambda call: id(call.layer))
    steps = [(a, b) for a, b in pairwise(calls) if a.layer is b.layer and b.weight is not None]
    left = [b for a, b in steps if gap(a.weight, b.weight) and b.grad is not None]
    if n := max(Counter(call.layer for call in left if call.grad.any()).values(), default=0):
        raise Symptom(
            f"In {n} steps, the gradient that was applied was not that of the step's own loss.",
            f"有 {n} 步所用的梯度，并不是这一步自己的 loss 的梯度。",
        )


def batches_are_mixed(seen):
    inputs = [call.x for call in seen.calls if call.learned and call.x.shape[1] == 8]
    inputs = [x for x in inputs if len(x) > 1] or [seen.x]
    within = sum(x.var(0).sum() for x in inputs) / len(inputs)
    if (share := (within / torch.cat(inputs).var(0).sum()).item()) < 0.8:
        raise Symptom(
            f"A training batch has only {share:.0%} of the variance of the training data.",
            f"一个训练 batch 的方差只有整个训练集方差的 {share:.0%}。",
        )


def statistics_fit(seen):
    for call in (call for call in seen.served if call.layer.running_var is not None):
        std = call.layer.running_var.sqrt()
        ratio = (call.x.std(0) / std).median().item()
        if not 1 / 1.6 < ratio < 1.6:
            raise Symptom(
                f"In eval mode the normalised features have a spread of {ratio:.2g}, not about 1.",
                f"eval 模式下，归一化之后特征的标准差是 {ratio:.2g}，而不是 1 左右。",
            )


@torch.no_grad()
def learns(seen):
    weights = [call.weight for call in learned(seen) if call.weight is not None]
    if weights and all(torch.equal(weights[0], weight) for weight in weights):
        raise Symptom("The weights never change.", "权重始终没有变化。")
    # The weights are judged on the data's own statistics. The running ones lag in so short a run,
    # so eval need only beat chance here, and `statistics_fit` looks at them.
    for model, least in (seen.model, 0.4), (deepcopy(seen.model).train(), 0.85):
        if (right := (model(seen.x).argmax(1) == seen.y).float().mean().item()) < least:
            raise Symptom(
                f"The model gets {right:.0%} of its training data right.",
                f"模型在训练集上的准确率只有 {right:.0%}。",
            )


checks = {
    Text("The model still has its BatchNorm", "模型里仍然有 BatchNorm"): keeps_bn,
    Text("A prediction does not depend on its batch", "预测与所在 batch 无关"): ignores_neighbours,
    Text("The reported loss is the model's", "报告的 loss 就是模型的 loss"): reports_true_loss,
    Text("Validation runs, and leaves no mark", "验证照常进行，且不影响模型"): validation_stays_out,
    Text("Every epoch trains the statistics", "每个 epoch 都更新统计量"): trains_on_batches,
    Text("Each step follows its own gradient", "每一步只用自己的梯度"): steps_on_own_gradient,
    Text("A batch is like the data", "batch 能代表整体数据"): batches_are_mixed,
    Text("The statistics fit the data", "统计量与数据相符"): statistics_fit,
    Text("The model learns", "模型学得会"): learns,
}
sabotage = {
    Text("the reported losses", "报告的 loss "): lambda program: altered(
        program, "fit", lambda fitted, *_: (fitted[0], [loss + 1 for loss in fitted[1]])
    ),
    Text("the finished model", "训练好的模型"): lambda program: altered(
        program, "fit", lambda fitted, *_: (spoilt(fitted[0]), fitted[1])
    ),
}
report = judge(Hunt(["fit"], observe, checks, sabotage), source, __file__, seed)
