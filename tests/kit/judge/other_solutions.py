"""For every other task: right solutions, and faulty ones with the name that each must get."""

# ruff: noqa: E501 - most lines here are strings of code

from . import batchnorm_solutions
from .sources import edit, editor, written

RIGHT, FAULTY = {}, {}


def task(id, right, faulty):
    RIGHT[id], FAULTY[id] = right, faulty


own = editor("repair-batchnorm")
task(
    "repair-batchnorm",
    [batchnorm_solutions.TEXTBOOK, batchnorm_solutions.CHANNELS_LAST],
    [
        (own(", correction=0", ""), "unbiased-normaliser"),
        (own("1 - self.momentum", "self.momentum"), "momentum-flipped"),
        (own("with torch.no_grad():", "if True:"), "buffers-hold-graph"),
        (own(" + self.eps).sqrt()", ".sqrt() + self.eps)"), "eps-outside-root"),
        (own("x.var(dims)\n", "var\n"), "biased-variance"),
    ],
)

own = editor("write-batchnorm-forward")
task(
    "write-batchnorm-forward",
    [
        own("((x - mean) ** 2).mean(dims, keepdim=True)", "(x * x).mean(dims, True) - mean**2"),
        written("""
            def batch_norm(x, g, b, eps=1e-5):
                rows = x.transpose(0, 1).flatten(1)
                std, mean = torch.std_mean(rows, 1, correction=0)
                a = g * torch.rsqrt(std**2 + eps)
                return (x.transpose(1, -1) * a + (b - a * mean)).transpose(1, -1)
        """),
    ],
    [
        (own("((x - mean) ** 2).mean(", "x.var("), "unbiased-normaliser"),
        (own("mean = x.mean", "mean = x.detach().mean"), "statistics-detached"),
        (own("(var + eps)", "(var)"), "eps-missing"),
        (own("(var + eps)", "(var.sqrt() ** 2 + eps)"), None),
        (own(" + bias.view(mean.shape)", ""), "scale-or-shift-unused"),
        (
            own(
                "    dims",
                "    return F.batch_norm(x, None, None, weight, bias, True, 0, eps)\n    dims",
            ),
            "built-in-called",
        ),
        (own("[0, *range(2, x.dim())]", "[0]"), None),
    ],
)

own = editor("write-batchnorm-eval")
task(
    "write-batchnorm-eval",
    [
        own("weight / torch.sqrt(running_var + eps)", "weight * (running_var + eps).pow(-0.5)"),
        written("""
            def batch_norm_eval(x, mean, var, gamma, beta, eps):
                return ((x.movedim(1, -1) - mean) / (var + eps).sqrt() * gamma + beta).movedim(-1, 1)
        """),
    ],
    [
        (own("torch.sqrt(running_var + eps)", "(running_var.sqrt() + eps)"), "eps-outside-root"),
        (own("running_var + eps", "running_var.add_(eps)"), "input-mutated"),
        (own("= weight /", "= weight.unsqueeze_(0) /"), "input-mutated"),
        (
            own(
                "    scale =",
                "    running_var, running_mean = torch.var_mean(x, [0, *range(2, x.dim())], False)\n    scale =",
            ),
            "batch-statistics-in-eval",
        ),
        (
            own(
                "return x * ", "return x.mul_(1 * ", " + shift.view(shape)", ") + shift.view(shape)"
            ),
            "input-mutated",
        ),
        (own("running_mean * scale", "running_mean"), None),
    ],
)

own = editor("write-running-update")
task(
    "write-running-update",
    [
        own("x.var(dims, correction=1)", "x.std(dims) ** 2"),
        written("""
            def update(mean, var, x, momentum):
                rows = x.transpose(0, 1).flatten(1)
                mean += momentum * (rows.mean(1) - mean)
                var += momentum * (rows.var(1) - var)
                return [mean, var]
        """),
    ],
    [
        (own("correction=1", "correction=0"), "biased-variance"),
        (own("correction=1)", "correction=1) + 1e-5"), None),
        (own("    dims", "    momentum = 1 - momentum\n    dims"), "momentum-flipped"),
        (own("    dims", "    momentum = 0.1\n    dims"), "momentum-ignored"),
        (own("x.var(dims, correction=1)", "x.std(dims)"), None),
    ],
)

own = editor("write-batchnorm-backward")
task(
    "write-batchnorm-backward",
    [
        own(".sum(dims)", ".sum(dims, keepdim=True)"),
        written("""
            def batch_norm_backward(dy, x, gamma, eps):
                shape = x.movedim(1, -1).shape
                dy, x = (t.movedim(1, -1).reshape(-1, len(gamma)) for t in (dy, x))
                m, d = len(x), x - x.mean(0)
                v = (d**2).mean(0) + eps
                dx_hat = dy * gamma
                dv = (dx_hat * d * -0.5 * v**-1.5).sum(0)
                dmean = (-dx_hat / v.sqrt()).sum(0) + dv * (-2 * d).mean(0)
                dx = dx_hat / v.sqrt() + dv * 2 * d / m + dmean / m
                return dx.view(shape).movedim(-1, 1), (dy * d / v.sqrt()).sum(0), dy.sum(0)
        """),
    ],
    [
        (own("(g - through_mean - through_var)", "g"), "statistics-detached"),
        (own(" - through_var", ""), "statistics-detached"),
        (own("correction=0, ", ""), "unbiased-normaliser"),
        (own("(var + eps)", "(var + 1e-5)"), "eps-ignored"),
        (own("grad_y * weight.view(mean.shape)", "grad_y"), None),
        (own("grad_y.sum(dims)", "grad_y.mean(dims)"), "affine-gradient-averaged"),
        (
            own(
                "    var, mean",
                "    x = x.clone().requires_grad_()\n    var, mean",
                "inv_std * (g - through_mean - through_var)",
                "torch.autograd.grad((x_hat * g).sum(), x)[0]",
            ),
            "built-in-called",
        ),
    ],
)

PER_SAMPLE_FAULTS = [
    (("correction=0, ", ""), "unbiased-normaliser"),
    (("torch.sqrt(var + self.eps)", "(var.sqrt() + self.eps)"), "eps-outside-root"),
    (("var_mean(", "var_mean(1 * ", "- mean)", "- mean.detach())"), "statistics-detached"),
    (("eps=1e-5", "eps=1e-6"), "wrong-default"),
    (("(var + ", "(var.sqrt() ** 2 + "), None),
]
PER_SAMPLE_STYLES = [
    ("self.weight", "self.gamma", "self.bias", "self.beta"),
    ("var, mean = torch.var_mean", "std, mean = torch.std_mean", "(var + ", "(std * std + "),
]


def per_sample(id, right, faulty):
    own = editor(id)
    task(
        id,
        [own(*changes) for changes in PER_SAMPLE_STYLES + right],
        [(own(*changes), name) for changes, name in PER_SAMPLE_FAULTS + faulty],
    )


LAST = "list(range(-self.weight.dim(), 0))"
per_sample(
    "write-layernorm",
    [("        return (x", "        var = (x * x).mean(dims, True) - mean**2\n        return (x")],
    [
        ((LAST, "[0]"), "per-sample-norm-pools-batch"),
        ((LAST, "list(range(1, x.dim()))"), "layer-norm-pools-tokens"),
        ((LAST, "[-1]"), "last-axis-only"),
        (
            ("        dims =", "        return F.layer_norm(x, self.weight.shape)\n        dims ="),
            "built-in-called",
        ),
    ],
)
per_sample(
    "write-groupnorm",
    [("ones(num_channels)", "ones(1, num_channels, 1, 1)", "weight.view(-1, 1, 1)", "weight")],
    [
        (("self.num_groups, -1)", "1, -1)"), "groups-misread"),
        (("self.num_groups, -1)", "x.shape[1] // self.num_groups, -1)"), None),
        (("torch.ones(num_channels)", "torch.ones(num_groups)"), None),
    ],
)
per_sample(
    "write-instancenorm",
    [("zeros(num_features)", "zeros(num_features, 1, 1)", "bias.view(-1, 1, 1)", "bias")],
    [
        (("x, (2, 3)", "x, (0, 2, 3)"), "per-sample-norm-pools-batch"),
        (("x, (2, 3)", "x, (1, 2, 3)"), None),
    ],
)

own = editor("write-rmsnorm")
task(
    "write-rmsnorm",
    [
        own("self.weight", "self.gamma"),
        own("x.pow(2).mean(-1, keepdim=True)", "x.norm(dim=-1, keepdim=True) ** 2 / x.size(-1)"),
    ],
    [
        (
            own("        mean_square =", "        x = x - x.mean(-1, True)\n        mean_square ="),
            "rms-norm-centres",
        ),
        (
            own("* torch.rsqrt(mean_square + self.eps)", "/ (mean_square.sqrt() + self.eps)"),
            "eps-outside-root",
        ),
        (own("eps=1e-6", "eps=1e-5"), "wrong-default"),
        (own(".mean(-1", ".sum(-1"), "rms-or-length"),
        (
            own(
                "        mean_square =",
                "        return torch.rms_norm(x, x.shape[-1:], self.weight, self.eps)\n        mean_square =",
            ),
            "built-in-called",
        ),
    ],
)

own = editor("write-masked-batchnorm")
task(
    "write-masked-batchnorm",
    [
        own(
            "((x - mean[:, None]) ** 2 * real).sum((0, 2)) / m",
            "(x * x * real).sum((0, 2)) / m - mean**2",
        ),
        own(
            "(x * real).sum((0, 2)) / m",
            "x.transpose(1, 2)[mask].mean(0)",
            "((x - mean[:, None]) ** 2 * real).sum((0, 2)) / m",
            "x.transpose(1, 2)[mask].var(0, False)",
            "]) * real\n",
            "]).masked_fill(~real, 0)\n",
        ),
    ],
    [
        (own(" * real).sum", ").sum", "mask.sum()", "mask.numel()"), "padding-in-statistics"),
        (own(" * m / (m - 1)", ""), "biased-variance"),
        (own("]) * real\n", "])\n", "return (x_hat", "return (real * x_hat"), None),
        (own("** 2 * real", "** 2"), None),
        (own("mask.sum()", "mask.numel()"), None),
    ],
)

own = editor("write-fold-conv-bn")
NEW_CONV = (
    "nn.Conv2d(conv.in_channels, conv.out_channels, conv.kernel_size, conv.stride, conv.padding{})"
)
task(
    "write-fold-conv-bn",
    [
        own(
            "copy.deepcopy(conv)",
            NEW_CONV.format(", conv.dilation, conv.groups, True, conv.padding_mode"),
        ),
        written("""
            def fold(conv, bn):
                new = copy.deepcopy(conv)
                matrix = torch.diag(bn.weight.div(torch.sqrt(bn.eps + bn.running_var)))
                new.weight.data = (matrix @ conv.weight.flatten(1)).view_as(conv.weight)
                bias = torch.zeros(conv.out_channels) if conv.bias is None else conv.bias
                new.bias = nn.Parameter(bn(bias.view(1, -1, 1, 1)).flatten())
                return new
        """),
    ],
    [
        (own("(bias - bn", "(0 - bn"), "conv-bias-left-out"),
        (own(" + bn.eps", ""), "eps-missing"),
        (own("bn.eps", "1e-5"), "eps-ignored"),
        (own("copy.deepcopy(conv)", "conv"), "input-mutated"),
        (own("copy.deepcopy(conv)", NEW_CONV.format("")), None),
        (own("(bias - bn.running_mean) * scale", "bias - bn.running_mean * scale"), None),
        (own("    return", "    folded.stride = conv.stride[:1] * 2\n    return"), None),
        (own("    return", "    folded.dilation = conv.dilation[:1] * 2\n    return"), None),
        (written("def fold(conv, bn): return nn.Sequential(conv, bn)"), None),
        (written("from torch.nn.utils import fuse_conv_bn_eval as fold"), "built-in-called"),
    ],
)

IN_PLACE = written("""
    def freeze(model):
        for bn in model.modules():
            if isinstance(bn, nn.modules.batchnorm._BatchNorm):
                bn.requires_grad_(False)
                bn.eval()
                bn.train = lambda mode=True: None
""")
LASTING = "bn.train = lambda mode=True: None"
task(
    "write-frozen-batchnorm",
    [
        IN_PLACE,
        edit(IN_PLACE, LASTING, "bn.register_forward_pre_hook(lambda m, _: m.eval() and None)"),
    ],
    [
        (edit(IN_PLACE, LASTING, ""), "freeze-assumed-to-last"),
        (edit(IN_PLACE, LASTING, "", "bn.eval()", "bn.momentum = 0"), "still-batch-statistics"),
        (edit(IN_PLACE, "bn.requires_grad_(False)", ""), None),
        (edit(IN_PLACE, "bn.requires_grad_", "model.requires_grad_"), None),
        (edit(IN_PLACE, "bn.eval()", "model.eval()"), None),
        (edit(IN_PLACE, LASTING, LASTING + "; break"), None),
        (editor("write-frozen-batchnorm")("freeze(child)", "return freeze(child)"), None),
        (IN_PLACE + "    model.train()\n", None),
    ],
)

own = editor("write-merge-shards")
task(
    "write-merge-shards",
    [
        own("(shares * means).sum(0)", "counts @ means / counts.sum()"),
        written("""
            def merge(counts, means, variances):
                n, mean, squares = 0, 0, 0
                for k, shard_mean, shard_var in zip(counts.tolist(), means, variances):
                    step = shard_mean - mean
                    squares = squares + k * shard_var + step**2 * n * k / (n + k)
                    mean, n = mean + step * k / (n + k), n + k
                return mean, squares / n
        """),
    ],
    [
        (own(" + between", ""), "shard-variances-averaged"),
        (own("within + between", "(within + between).clamp(min=1e-5)"), None),
        (own("(counts / counts.sum())", "(counts * 0 + 1 / len(counts))"), "shard-sizes-ignored"),
        (own("(means - mean) ** 2).sum(0)", "means**2).sum(0) - mean**2"), "variance-cancellation"),
        (own("within + between", "(within + between) * counts.sum() / (counts.sum() - 1)"), None),
    ],
)

own = editor("write-recompute-statistics")
task(
    "write-recompute-statistics",
    [
        own("@torch.no_grad()\n", ""),
        own(
            "bn.reset_running_stats()",
            "pass",
            "for x in batches:\n",
            "for i, x in enumerate(batches):\n        for bn in momenta: bn.momentum = 1 / (i + 1)\n",
        ),
    ],
    [
        (own("bn.momentum = None", "pass"), "recomputed-with-momentum"),
        (own("bn.reset_running_stats()", "pass"), None),
        (own("    model.train()\n", ""), None),
        (own("    model.train(was_training)\n", ""), None),
        (own("bn.momentum = momentum", "bn.momentum = 0.1"), None),
        (own("bn.momentum = momentum", "bn.momentum = [*momenta.values()][-1]"), None),
        (own("reset_running_stats", "reset_parameters"), None),
        (own("@torch.no_grad()", "", "model.train()", "model.train().requires_grad_(False)"), None),
        (own("model.modules()", "model.children()"), None),
        (written("def recompute(m, b): torch.optim.swa_utils.update_bn(b, m)"), "built-in-called"),
    ],
)

own = editor("repair-evaluation-loop")
task(
    "repair-evaluation-loop",
    [
        own("no_grad", "inference_mode", ".item()", ""),
        own(', reduction="sum").item()', ").item() * len(x)"),
    ],
    [
        (own(', reduction="sum"', ""), "batch-loss-taken-for-sum"),
        (
            own(', reduction="sum"', "", "total_loss / samples", "total_loss / len(batches)"),
            "batch-means-averaged",
        ),
        (own("model.eval()", "pass"), "evaluated-in-training-mode"),
        (own("model.train(was_training)", "model.train()"), None),
        (own("@torch.no_grad()", ""), None),
        (own("@torch.no_grad()", "", "model.eval()", "model.eval().requires_grad_(False)"), None),
        (
            own(
                "@torch.no_grad()",
                "",
                "model.eval()",
                "model.eval(); torch.set_grad_enabled(False)",
            ),
            None,
        ),
        (own("correct / samples", "100 * correct / samples"), None),
    ],
)
