"""Solutions to write-batchnorm. A faulty one comes with its names, or None if it must get none."""


# ruff: noqa: E501 - most lines here are strings of code

from textwrap import indent

from .sources import edit, editor, written

own = editor("write-batchnorm")

MEAN = "mean = x.mean(dims)"
VAR = "var = x.var(dims, correction=0)"
UPDATE_MEAN = "self.running_mean.lerp_(mean, self.momentum)"
UPDATE_VAR = "self.running_var.lerp_(var * m / (m - 1), self.momentum)"
ROOT = "torch.sqrt(var.view(shape) + self.eps)"
DIMS = "[0, *range(2, x.dim())]"
SHAPE = "        shape = [1, -1]"
FORWARD = "    def forward(self, x):\n"
RETURN = "return x_hat * self.weight.view(shape) + self.bias.view(shape)"
IN_EVAL = "mean, var = self.running_mean, self.running_var"
INIT = "self.eps, self.momentum = eps, momentum"
COUNTED = (INIT, INIT + "; self.steps = 0", "m = x.numel()", "self.steps += 1; m = x.numel()")

TEXTBOOK = written("""
    class BatchNorm(nn.Module):
        def __init__(self, num_features, eps=1e-5, momentum=0.1):
            super().__init__()
            shape = (1, num_features, 1, 1)
            self.gamma = nn.Parameter(torch.ones(shape))
            self.beta = nn.Parameter(torch.zeros(shape))
            self.moving_mean, self.moving_var = torch.zeros(shape), torch.ones(shape)
            self.eps, self.rate = eps, momentum

        def forward(self, X):
            Z = X.reshape(X.shape[0], X.shape[1], -1, 1)
            mean, var = self.moving_mean, self.moving_var
            if self.training:
                mean = Z.mean(dim=(0, 2, 3), keepdim=True)
                var = ((Z - mean) ** 2).mean(dim=(0, 2, 3), keepdim=True)
                n = Z.numel() / Z.shape[1]
                keep = 1 - self.rate
                self.moving_mean = (keep * self.moving_mean + self.rate * mean).data
                self.moving_var = (keep * self.moving_var + self.rate * var * n / (n - 1)).data
            return (self.gamma * (Z - mean) / (var + self.eps) ** 0.5 + self.beta).view_as(X)
""")

CHANNELS_LAST = written("""
    class BatchNorm(nn.Module):
        def __init__(self, channels, eps=1e-5, momentum=0.1):
            super().__init__()
            self.weight = nn.Parameter(torch.Tensor(channels).fill_(1))
            self.bias = nn.Parameter(torch.Tensor(channels).zero_())
            self.running_mean, self.running_var = 0.0, 1.0
            self.eps, self.momentum = eps, momentum

        def forward(self, x):
            last = x.movedim(1, -1)
            rows = last.reshape(-1, x.size(1))
            mean, var = self.running_mean, self.running_var
            if self.training:
                var, mean = torch.var_mean(rows, 0, unbiased=False)
                self.running_mean += self.momentum * (mean.detach() - self.running_mean)
                self.running_var += self.momentum * (rows.var(0).detach() - self.running_var)
            scale = self.weight * (var + self.eps) ** -0.5
            return (last * scale + (self.bias - mean * scale)).movedim(-1, 1)
""")

OWN_BACKWARD = written("""
    class BatchNormFunction(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, dims, eps):
            centred = x - x.mean(dims, keepdim=True)
            inverse = (centred.square().mean(dims, keepdim=True) + eps).rsqrt()
            ctx.save_for_backward(centred * inverse, inverse)
            ctx.dims = dims
            return centred * inverse

        @staticmethod
        def backward(ctx, g):
            x_hat, inverse = ctx.saved_tensors
            g = g - g.mean(ctx.dims, True) - x_hat * (g * x_hat).mean(ctx.dims, True)
            return g * inverse, None, None

    def batch_norm(x, dims, eps):
        return BatchNormFunction.apply(x, dims, eps)

    class BatchNorm(nn.BatchNorm2d):
        def forward(self, x):
            dims, wide = (0, *range(2, x.ndim)), (-1,) + (1,) * (x.ndim - 2)
            if self.training:
                y = batch_norm(x, dims, self.eps)
                for buffer, new in (self.running_mean, x.mean(dims)), (self.running_var, x.var(dims)):
                    buffer.data.mul_(1 - self.momentum).add_(new.data, alpha=self.momentum)
            else:
                y = x - self.running_mean.view(wide)
                y = y / (self.running_var.view(wide) + self.eps).sqrt()
            return torch.addcmul(self.bias.view(wide), y, self.weight.view(wide))
""")

RIGHT = {
    "textbook names, plain attributes": TEXTBOOK,
    "channels last, folded, scalar start": CHANNELS_LAST,
    "own backward, built-in base class": OWN_BACKWARD,
    "squared deviation": own(VAR, "var = x.std(dims, correction=0) ** 2"),
    "in float64": own(
        FORWARD, FORWARD + "        x = x.double()\n",
        "lerp_(mean,", "lerp_(mean.float(),",
        "lerp_(var *", "lerp_(var.float() *",
        RETURN, f"return ({RETURN[7:]}).float()",
    ),
    "shifted sums of squares": own(
        VAR,
        "d = x - mean.detach().view([-1] + [1] * (x.dim() - 2)); "
        "var = (d * d).mean(dims) - d.mean(dims) ** 2",
    ),
    "frozen parameters as statistics": own(
        'self.register_buffer("running_mean", torch.zeros(num_features))',
        "self.running_mean = nn.Parameter(torch.zeros(num_features), requires_grad=False)",
    ),
    "prints, and a test under a main guard": own(FORWARD, FORWARD + "        print(x.shape)\n")
    + "if __name__ == '__main__':\n    raise SystemExit(nn.BatchNorm1d(2)(torch.ones(2, 2)))\n",
    "a test with no guard, which changes torch's settings": own()
    + "torch.manual_seed(0)\ntorch.set_default_dtype(torch.float64)\n"
    + "torch.set_grad_enabled(False)\nx = torch.rand(4, 2)\n"
    + "assert torch.allclose(BatchNorm(2)(x), nn.BatchNorm1d(2)(x))\n",
    "saved on Windows": "\ufeff" + (own() + "# 批归一化\n").replace("\n", "\r\n"),
    "a dataclass and postponed annotations": "from __future__ import annotations\n"
    + "import dataclasses\n@dataclasses.dataclass\nclass Settings:\n    eps: float = 1\n"
    + own(),
    "a loop over channels": written("""
        class BatchNorm(nn.Module):
            def __init__(self, num_features, eps=1e-5, momentum=0.1):
                super().__init__()
                self.gamma = nn.Parameter(torch.ones(num_features))
                self.beta = nn.Parameter(torch.zeros(num_features))
                self.register_buffer("running_mean", torch.zeros(num_features))
                self.register_buffer("running_var", torch.ones(num_features))
                self.eps, self.p = eps, momentum

            def forward(self, x):
                y = torch.empty_like(x)
                for c, values in enumerate(x.unbind(1)):
                    mean, var = self.running_mean[c].item(), self.running_var[c].item()
                    if self.training:
                        self.running_mean[c] = mean + self.p * (values.mean().item() - mean)
                        self.running_var[c] = var + self.p * (values.var().item() - var)
                        mean, var = values.mean(), values.var(unbiased=False)
                    y[:, c] = (values - mean) / (var + self.eps) ** 0.5 * self.gamma[c] + self.beta[c]
                return y
    """),
    "in place on its own tensors": own(RETURN, "return (x_hat * self.weight.view(shape)).add_(self.bias.view(shape))"),
    "einsum": own(MEAN, "mean = torch.einsum('ncl->c', x.reshape(*x.shape[:2], -1)) * x.shape[1] / x.numel()"),
    "a property for the variance": own(
        '"running_var"', '"second"', "self.running_var", "self.second",
        FORWARD, "    running_var = property(lambda self: self.second)\n\n" + FORWARD,
    ),
    "rejects one value, as torch does": own("with torch.no_grad():", "assert m > 1\n            with torch.no_grad():"),
    "compiled": own(FORWARD, "    @torch.compile\n" + FORWARD),
    "counts its batches": own(*COUNTED),
    "tabs": own("    ", "\t"),
    "no-break spaces": own(" ", "\xa0"),
    "no-break spaces among plain ones": own("  ", "\xa0 ", "\n\n", "\n\u200b\n"),
    "full-width spaces": own("    ", "\u3000"),
    "full-width spaces on one line": own(f"    {RETURN}", f"\u3000\u3000{RETURN}"),
    "in a Markdown fence": f"\n```python\n{own()}```\n",
    "indented as a whole": indent(own(), "    "),
    "asserts its settings": own(INIT, INIT + "; assert isinstance(momentum, float) and 0 <= momentum <= 1"),
    "statistics in numpy": own(
        'self.register_buffer("running_mean", torch.zeros(num_features))',
        "self.running_mean = torch.zeros(num_features).numpy()",
        UPDATE_MEAN, "self.running_mean += self.momentum * (mean.detach().numpy() - self.running_mean)",
        IN_EVAL, "mean, var = torch.from_numpy(self.running_mean), self.running_var",
    ),
}  # fmt: skip

FOR_BATCH = f"mean, var = x.mean({DIMS}), x.var({DIMS}, correction=0)"
BUILT_IN = "(x, self.running_mean, self.running_var, self.weight, self.bias, self.training, self.momentum, self.eps)"


def calling(call, before=""):
    return before + own(FORWARD, f"{FORWARD}        return {call}\n")


FAULTY = {
    "momentum flipped": (own("self.momentum)", "1 - self.momentum)"), "momentum-flipped"),
    "momentum of Keras": (own("self.momentum)", "1 - self.momentum)", "=0.1", "=0.9"), "momentum-flipped"),
    "momentum fixed": (own("self.momentum)", "0.1)"), "momentum-ignored"),
    "statistics overwritten": (own("self.momentum)", "1.0)"), "momentum-ignored"),
    "update lost": (own("lerp_", "lerp"), "statistics-never-updated"),
    "eps missing": (own(" + self.eps", ""), "eps-missing"),
    "eps fixed": (own("+ self.eps", "+ 1e-5"), "eps-ignored"),
    "eps of Keras": (own("+ self.eps", "+ 1e-3"), "eps-ignored"),
    "eps outside": (own(ROOT, "(var.view(shape).sqrt() + self.eps)"), "eps-outside-root"),
    "default eps": (own("eps=1e-5", "eps=1e-3"), "wrong-default"),
    "default momentum": (own("=0.1", "=0.9"), "wrong-default"),
    "biased stored": (own(" * m / (m - 1)", ""), "biased-variance"),
    "corrected by N": (own("x.numel() // x.shape[1]", "len(x)"), "correction-counts-samples"),
    "unbiased throughout": (own(", correction=0", "", " * m / (m - 1)", ""), "unbiased-normaliser"),
    "std plus eps": (
        own(", correction=0", "", ROOT, "(var.view(shape).sqrt() + self.eps)"),
        "unbiased-normaliser eps-outside-root",
    ),
    "batch axis only": (edit(TEXTBOOK, "dim=(0, 2, 3)", "dim=0"), "wrong-axes"),
    "all axes": (edit(TEXTBOOK, "dim=(0, 2, 3)", "dim=(0, 1, 2, 3)"), "wrong-axes"),
    "layer norm's axes": (edit(TEXTBOOK, "dim=(0, 2, 3)", "dim=(1, 2, 3)"), "wrong-axes"),
    "per image, and raising on single pixels": (
        edit(TEXTBOOK, "dim=(0, 2, 3)", "dim=(2, 3)", "Z.numel() / Z.shape[1]", "Z.shape[2]", "var * n / (n - 1)", "var * (n / (n - 1))"),
        "wrong-axes",
    ),
    "both detached": (own(SHAPE, "        mean, var = mean.detach(), var.detach()\n" + SHAPE), "statistics-detached"),
    "variance detached": (own(VAR, VAR + ".detach()"), "statistics-detached"),
    "graph in place": (own("with torch.no_grad():", "if True:"), "buffers-hold-graph"),
    "graph rebound": (edit(TEXTBOOK, ").data", ")"), "buffers-hold-graph"),
    "batch statistics in eval": (own(IN_EVAL, FOR_BATCH), "batch-statistics-in-eval"),
    "no eval mode": (own("if self.training:", "if True:"), "batch-statistics-in-eval updates-in-eval"),
    "mode from no_grad": (own("self.training", "torch.is_grad_enabled()"), "batch-statistics-in-eval updates-in-eval"),
    "updates in eval": (
        own(IN_EVAL, "mean, var = self.running_mean.clone(), self.running_var; "
            f"self.running_mean.lerp_(x.detach().mean({DIMS}), self.momentum)"),
        "updates-in-eval",
    ),
    "cancellation": (own(VAR, "var = (x * x).mean(dims) - mean**2"), "variance-cancellation"),
    "cancellation, clamped": (own(VAR, "var = ((x * x).mean(dims) - mean**2).clamp(min=0)"), "variance-cancellation"),
    "input mutated": (own("(x - mean.view(shape))", "x.sub_(mean.view(shape))"), "input-mutated"),
    "no scale or shift": (own(RETURN, "return x_hat"), "scale-or-shift-unused"),
    "F.batch_norm": (calling("F.batch_norm" + BUILT_IN), "built-in-called"),
    "an alias": (calling("f" + BUILT_IN, "import torch\nf = vars(torch.nn.functional)['batch' + '_norm']\n"), "built-in-called"),
    "a wrapped layer": (
        written("""
            class BatchNorm(nn.Module):
                def __init__(self, *args, **kwargs):
                    super().__init__()
                    self.inner = nn.BatchNorm2d(*args, **kwargs)

                def forward(self, x):
                    return self.inner(x)
        """),
        "built-in-called",
    ),
    "a bare subclass": (written("class BatchNorm(nn.BatchNorm1d): pass"), "built-in-called"),
    "the operator": (
        calling("torch.ops.aten.native_batch_norm.default(x, self.weight, self.bias, "
                "self.running_mean, self.running_var, self.training, self.momentum, self.eps)[0]"),
        "built-in-called",
    ),
    "another thread": (
        calling(f"Pool(1).submit(lambda: F.batch_norm{BUILT_IN}).result()",
                "from concurrent.futures import ThreadPoolExecutor as Pool\n"),
        "built-in-called",
    ),
    "built-in in eval only": (own(IN_EVAL, "return F.batch_norm" + BUILT_IN), "built-in-called"),
    "layer_norm, transposed": (
        calling("F.layer_norm(x.transpose(0, 1), x.transpose(0, 1).shape[1:]).transpose(0, 1)"),
        "built-in-called",
    ),
    "returns its input": (calling("x"), "statistics-never-updated"),
    "returns nothing": (own("return x_hat", "x_hat"), None),
    "no root": (own("torch.sqrt", ""), "variance-without-root"),
    "variance starts at 0": (own('"running_var", torch.ones', '"running_var", torch.zeros'), "variance-starts-at-zero"),
    "deviation stored": (own("lerp_(var * m / (m - 1)", "lerp_((var * m / (m - 1)).sqrt()"), None),
    "eps as a floor": (own(ROOT, "var.view(shape).clamp(min=self.eps).sqrt()"), None),
    "weight is no parameter": (own("nn.Parameter(torch.ones(num_features))", "torch.ones(num_features)"), None),
    "output clipped": (own("return x_hat", "return x_hat.clamp(-5, 5)"), None),
    "input clipped": (own(FORWARD, FORWARD + "        x = x.clamp(-100, 100)\n"), None),
    "flipped for the variance alone": (own("1), self.momentum", "1), 1 - self.momentum"), "momentum-flipped"),
    "momentum 0 taken for none": (own("= eps, momentum", "= eps, momentum or 0.1"), None),
    "first batch copied in": (own(*COUNTED, "self.momentum)", "1.0 if self.steps == 1 else self.momentum)"), None),
    "updated once only": (own(*COUNTED, "self.momentum)", "self.momentum * (self.steps == 1))"), None),
    "a plain average": (own(*COUNTED, "self.momentum)", "1 / self.steps)"), None),
    "eps stored": (own("lerp_(var * m / (m - 1)", "lerp_(var * m / (m - 1) + self.eps"), None),
    "first input's rank kept": (own("[1] * (x.dim() - 2)", "[1] * vars(self).setdefault('k', x.dim() - 2)"), None),
    "eps twice": (own("+ self.eps", "+ 2 * self.eps"), None),
    "eps squared": (own("+ self.eps", "+ self.eps**2"), None),
    "eps missing in eval": (own("+ self.eps", "+ self.eps * self.training"), "eps-missing"),
    "a tiny fixed eps": (own("+ self.eps", "+ 1e-12"), "eps-ignored"),
    "correction upside down": (own("m / (m - 1)", "(m - 1) / m"), None),
    "buffers swapped": (own(UPDATE_MEAN, "self.running_var.lerp_(mean, self.momentum)", UPDATE_VAR, ""), "statistics-never-updated"),
    "running statistics in training": (own(SHAPE, f"        {IN_EVAL}\n{SHAPE}"), None),
    "shift before scale": (own(RETURN, "return (x_hat + self.bias.view(shape)) * self.weight.view(shape)"), None),
    "absolute weight": (own("* self.weight.view", "* self.weight.abs().view"), None),
    "weight detached": (own("* self.weight.view", "* self.weight.data.view"), None),
    "random initial weight": (own("Parameter(torch.ones", "Parameter(torch.rand"), "affine-starts-elsewhere"),
    "statistics shared by all layers": (
        own('self.register_buffer("running_mean", torch.zeros(num_features))',
            "self.running_mean = SHARED[:num_features]") + "SHARED = torch.zeros(100)\n",
        None,
    ),
    "a stray squeeze": (own(RETURN, f"return ({RETURN[7:]}).squeeze()"), None),
    "weight along the last axis": (own("self.weight.view(shape)", "self.weight"), None),
    "mean of variances": (own(VAR, "var = x.var(0, correction=0).reshape(len(mean), -1).mean(1)"), None),
    "reshape for transpose": (
        edit(CHANNELS_LAST, "x.movedim(1, -1)", "x.reshape(-1, x.size(1))", ".movedim(-1, 1)", ".view_as(x)"),
        "wrong-axes",
    ),
    "instance statistics": (edit(TEXTBOOK, "dim=(0, 2, 3)", "dim=(2, 3) if X.dim() > 2 else 0"), "wrong-axes"),
    "no update under no_grad": (own("m = x.numel()", "self.k = self.momentum * torch.is_grad_enabled(); m = x.numel()", ", self.momentum)", ", self.k)"), None),
    "in bfloat16": (own(ROOT, ROOT + ".bfloat16()"), None),
    "mean detached": (own(SHAPE, "        mean = mean.data\n" + SHAPE), "statistics-detached"),
    "input mutated through data": (own("        return x_hat", "        x.data.zero_()\n        return x_hat"), "input-mutated"),
    "cancellation by sums": (
        own(VAR, "n = x.numel() / len(mean); var = (x.square().sum(dims) - x.sum(dims) ** 2 / n) / n"),
        "variance-cancellation",
    ),
    "built-in for the update alone": (
        own(UPDATE_MEAN, "", UPDATE_VAR, "torch.batch_norm_update_stats(x, self.running_mean, self.running_var, self.momentum)"),
        "built-in-called",
    ),
    "built-in in TorchScript": (
        calling("scripted(x)", "import torch\n@torch.jit.script\ndef scripted(x):\n"
                "    return torch.batch_norm(x.detach(), None, None, None, None, True, 0.1, 1e-5, False)\n"),
        "built-in-called",
    ),
    "instance_norm for images alone": (
        own(FORWARD, FORWARD + "        if x.dim() == 4: F.instance_norm(x)\n"), "built-in-called",
    ),
    "no eps in its own backward": (
        edit(OWN_BACKWARD, "(centred * inverse, inverse)", "(centred * inverse, (inverse**-2 - eps).rsqrt())"),
        None,
    ),
    "a NaN gradient at variance 0": (own(VAR, VAR + ".sqrt() ** 2"), None),
    "images taken for square": (own("x.numel() // x.shape[1]", "len(x) * x.shape[-1] ** (x.dim() - 2)"), None),
    "first batch's size kept": (own("x.numel() // x.shape[1]", "vars(self).setdefault('m', x.numel() // x.shape[1])"), None),
    "eval centres on the batch": (own(IN_EVAL, f"mean, var = x.mean({DIMS}), self.running_var"), None),
}  # fmt: skip
