from copy import deepcopy
from types import SimpleNamespace

import torch
from torch import nn
from torch.nn.functional import cross_entropy

from bnquiz.kit.hunt import Hunt, Symptom, altered, gap, judge, spoilt, watched
from bnquiz.language import Text

seed = 0
source = None  # the program to judge; None: the clean one beside this file

EPOCHS = 2


@torch.no_grad()
def pretrained():
    """Its statistics are not the initial ones, so resetting them shows."""
    # A plain ReLU would give some samples the same features, and they could not be told apart.
    stem = nn.Conv2d(1, 2, 3), nn.BatchNorm2d(2), nn.LeakyReLU(0.5), nn.Flatten()
    backbone = nn.Sequential(*stem, nn.Linear(8, 6), nn.BatchNorm1d(6))
    for bn in backbone[1], backbone[5]:
        bn.running_mean.normal_(0, 0.3)
        bn.running_var.uniform_(0.5, 2)
    return backbone


def observe(program):
    backbone, y = pretrained(), torch.arange(96) % 2
    original = deepcopy(backbone).eval()
    x = torch.randn(96, 1, 4, 4) + 3 * y.view(-1, 1, 1, 1)
    with watched(nn.BatchNorm1d) as calls, watched(nn.Linear) as linear:
        model, losses = program.fine_tune(backbone, (x[:64], y[:64]), (x[64:], y[64:]), EPOCHS)
    with watched(nn.BatchNorm1d) as served, torch.no_grad():
        features = original(x)
        scores = model.eval()(x)
    # The head's is the last BatchNorm that the model calls, and the only one that learns.
    head = served[-1]
    is_new = head.layer not in {*backbone.modules(), *original.modules()}
    of_head = [call for call in calls if is_new and call.layer is head.layer]
    calls = [call for call in of_head if call.learned]
    return SimpleNamespace(**locals())


def distances(rows, features):
    """From each row to the nearest of the features."""
    return (rows[:, None] - features).abs().amax(2).amin(1)


def keeps_head(seen):
    if not seen.calls:
        raise Symptom(
            "The head has no BatchNorm layer that is trained.",
            "分类头里没有参与训练的 BatchNorm 层。",
        )


@torch.no_grad()
def backbone_unchanged(seen):
    off = max(gap(it, seen.features) for it in (seen.backbone.eval()(seen.x), seen.head.x))
    if off > 1e-4:
        raise Symptom(
            f"After fine-tuning, the backbone's features differ from before by up to {off:.2g}.",
            f"微调之后，骨干网络输出的特征与之前最多相差 {off:.2g}。",
        )
    # A small learning rate hides the change from the features.
    if off := max(map(gap, seen.backbone.parameters(), seen.original.parameters())):
        raise Symptom(
            f"After fine-tuning, the backbone's weights differ from before by up to {off:.2g}.",
            f"微调之后，骨干网络的权重与之前最多相差 {off:.2g}。",
        )


def trains_on_served_features(seen):
    rows = torch.cat([call.x for call in seen.calls] or [seen.features[:64]])
    if (off := distances(rows, seen.features[:64]).max().item()) > 1e-3:
        raise Symptom(
            f"The head trained on features that lie up to {off:.2g} from those it is served.",
            f"分类头训练时看到的特征，与上线后看到的最多相差 {off:.2g}。",
        )


def head_adapts(seen):
    if stale := sum(not call.training for call in seen.calls):
        raise Symptom(
            f"The head's statistics stood still in {stale} of {len(seen.calls)} training steps.",
            f"{len(seen.calls)} 个训练步里，有 {stale} 步分类头的统计量没有更新。",
        )
    mean = seen.head.layer.running_mean
    if mean is None or mean.abs().max() < 1e-4:
        raise Symptom(
            "After training, the head has stored no mean of its inputs.",
            "训练结束后，分类头没有记下输入的均值。",
        )


def reports_true_loss(seen):
    if len(seen.losses) != EPOCHS:
        n = len(seen.losses)
        raise Symptom(
            f"{EPOCHS} epochs give {n} losses.", f"{EPOCHS} 个 epoch 给出了 {n} 个 loss。"
        )
    told, true = float(seen.losses[-1]), cross_entropy(seen.scores[64:], seen.y[64:]).item()
    if not abs(told - true) <= 1e-4 * max(true, 0.1):
        raise Symptom(
            f"The last validation loss is given as {told:.4g}. The finished model's is {true:.4g}.",
            f"最后一次验证报告的 loss 是 {told:.4g}，而训练好的模型实际是 {true:.4g}。",
        )


def validation_stays_out(seen):
    stored = [call.x for call in seen.of_head if call.training]
    if n := sum(int((distances(x, seen.features[64:]) < 1e-5).sum()) for x in stored):
        raise Symptom(
            f"Validation samples went into the head's statistics {n} times.",
            f"验证样本有 {n} 次混进了分类头的统计量。",
        )
    if (n := sum(len(call.x) for call in seen.of_head if not call.learned)) < EPOCHS * 32:
        raise Symptom(
            f"In {EPOCHS} epochs, the 32 validation samples got {n} scores.",
            f"{EPOCHS} 个 epoch 里，32 个验证样本一共只被计算了 {n} 次。",
        )


def learns(seen):
    last = [call for call in seen.linear if call.learned and call.layer.out_features == 2]
    for calls in seen.calls, last:
        weights = [call.weight for call in calls if call.weight is not None]
        if (moved := max((gap(weights[0], it) for it in weights), default=0)) < 1e-3:
            raise Symptom(
                f"In one of the head's layers, training moved no weight by more than {moved:.2g}.",
                f"分类头里有一层，训练前后权重最多只变了 {moved:.2g}。",
            )


checks = {
    Text("The head still has its BatchNorm", "分类头里仍然有 BatchNorm"): keeps_head,
    Text("The backbone is as it was", "骨干网络保持原样"): backbone_unchanged,
    Text("Training sees the features that are served", "训练和上线用的特征一致"): (
        trains_on_served_features
    ),
    Text("The head's statistics follow the data", "分类头的统计量跟随数据更新"): head_adapts,
    Text("The reported loss is the model's", "报告的 loss 就是模型的 loss"): reports_true_loss,
    Text("Validation runs, and leaves no mark", "验证照常进行，且不影响模型"): validation_stays_out,
    Text("The head learns", "分类头在学习"): learns,
}
sabotage = {
    Text("the reported losses", "报告的 loss "): lambda program: altered(
        program, "fine_tune", lambda tuned, *_: (tuned[0], [loss + 1 for loss in tuned[1]])
    ),
    Text("the backbone", "骨干网络"): lambda program: altered(
        program, "fine_tune", lambda tuned, backbone, *_: (spoilt(backbone), tuned)[1]
    ),
}
report = judge(Hunt(["fine_tune"], observe, checks, sabotage), source, __file__, seed)
