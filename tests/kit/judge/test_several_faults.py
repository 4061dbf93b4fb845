"""Random pairs and triples of faults: never a name that is not there, and nearly always all."""

import random

import pytest

from .sources import judged
from .test_tasks import SEEDS

LAYER = """
class BatchNorm(nn.Module):
    def __init__(self, n, eps={default}, momentum=0.1):
        super().__init__()
        self.eps, self.momentum = eps, momentum
        self.weight, self.bias = nn.Parameter(torch.{gamma}(n)), nn.Parameter(torch.zeros(n))
        self.register_buffer("running_mean", torch.zeros(n))
        self.register_buffer("running_var", torch.{start}(n))

    def forward(self, x):
        assert x.dim() in {ranks}
        dims, m, eps = [0, *range(2, x.dim())], x.numel() // x.shape[1], self.eps
        wide = lambda t: t.view(-1, *[1] * (x.dim() - 2))
        mean, biased = x.mean(dims), {variance}
        var = biased * {normaliser}
        old_mean, old_var = self.running_mean, self.running_var
        if {updates}:
            with torch.set_grad_enabled({graph}):
                k = {momentum}
                self.running_mean = (1 - k) * old_mean + k * mean
                self.running_var = (1 - k) * old_var + k * biased * {stored}
        if not {uses_batch}:
            mean, var = old_mean, old_var
        elif {detached}:
            mean, var = mean.detach(), var.detach()
        mean, var, weight, bias = map(wide, (mean, var, self.weight, self.bias))
        y = (x - mean) / {root} * {affine}
        if {mutates}:
            x.data.add_(1)
        return y
"""
FUNCTION = """
def batch_norm(x, weight, bias, eps):
    dims = {axes}
    m = x.numel() // x.mean(dims).numel()
    mean, var = x.mean(dims, True), x.var(dims, correction=0, keepdim=True) * {normaliser}
    if {detached}:
        mean, var = mean.detach(), var.detach()
    weight, bias = (t.view(-1, *[1] * (x.dim() - 2)) for t in (weight, bias))
    y = (x - mean) / {root} * {affine}
    if {mutates}:
        x.data.add_(1)
    return y
"""
LAYER_NORM = """
class LayerNorm(nn.Module):
    def __init__(self, shape, eps={default}):
        super().__init__()
        self.eps = eps
        self.weight, self.bias = nn.Parameter(torch.ones(shape)), nn.Parameter(torch.zeros(shape))

    def forward(self, x):
        dims, eps, weight, bias = {last}, self.eps, self.weight, self.bias
        m = x.numel() // x.mean(dims).numel()
        mean, var = x.mean(dims, True), x.var(dims, correction=0, keepdim=True) * {normaliser}
        if {detached}:
            mean, var = mean.detach(), var.detach()
        return (x - mean) / {root} * {affine}
"""
# For each place in the code: what is right there, and the faults that can stand there.
PLACES = {
    "default": ("1e-5", {"wrong-default": "1e-3"}),
    "gamma": ("ones", {"affine-starts-elsewhere": "rand"}),
    "start": ("ones", {"variance-starts-at-zero": "zeros"}),
    "axes": ("[0, *range(2, x.dim())]", {"wrong-axes": "list(range(x.dim()))"}),
    "last": ("list(range(-self.weight.dim(), 0))", {"last-axis-only": "[-1]"}),
    "variance": (
        "x.var(dims, correction=0)",
        {"variance-cancellation": "((x * x).mean(dims) - x.mean(dims) ** 2)"},
    ),
    "normaliser": ("1", {"unbiased-normaliser": "m / (m - 1)"}),
    "updates": ("self.training", {"updates-in-eval": "True"}),
    "graph": ("False", {"buffers-hold-graph": "torch.is_grad_enabled()"}),
    "momentum": (
        "self.momentum",
        {"momentum-flipped": "1 - self.momentum", "momentum-ignored": "0.1"},
    ),
    "stored": ("m / max(m - 1, 1)", {"biased-variance": "1"}),
    "uses_batch": ("self.training", {"batch-statistics-in-eval": "True"}),
    "detached": ("False", {"statistics-detached": "True"}),
    "root": (
        "(var + eps).sqrt()",
        {
            "eps-outside-root": "(var.sqrt() + eps)",
            "eps-missing": "var.sqrt()",
            "variance-without-root": "(var + eps)",
            "eps-ignored": "(var + 1e-5).sqrt()",
        },
    ),
    "affine": ("weight + bias", {"scale-or-shift-unused": "weight"}),
    "mutates": ("False", {"input-mutated": "True"}),
}
RANKS = [(2, 3, 4), (2, 3, 4), (2, 4), (2,), (4,), (2, 3)]
TEMPLATES = {
    "write-batchnorm": LAYER,
    "write-batchnorm-forward": FUNCTION,
    "write-layernorm": LAYER_NORM,
}
PER_SEED = {"write-batchnorm": 8, "write-batchnorm-forward": 3, "write-layernorm": 3}


def planted(id, rng, count):
    """A solution with this many faults, and their names."""
    code = {place: right for place, (right, _) in PLACES.items()}
    places = [place for place in PLACES if f"{{{place}}}" in TEMPLATES[id]]
    names = set()
    for place in rng.sample(places, count):
        name, code[place] = rng.choice(list(PLACES[place][1].items()))
        names.add(name)
    if "wrong-default" in names and names & {"eps-missing", "eps-ignored"}:
        return planted(id, rng, count)  # the default of an eps that is not used changes nothing
    return TEMPLATES[id].format(ranks=rng.choice(RANKS), **code), names


@pytest.mark.parametrize("id", TEMPLATES)
def test_the_template_is_right_without_faults(id):
    code = {place: right for place, (right, _) in PLACES.items()}
    assert judged(id, TEMPLATES[id].format(ranks=RANKS[0], **code)).passed


def test_pairs_and_triples_are_named_in_one_round():
    in_full = []
    for seed in SEEDS:
        rng = random.Random(seed)
        for id, times in PER_SEED.items():
            for turn in range(times):
                source, names = planted(id, rng, 2 + turn % 2)
                report = judged(id, source, seed)
                assert report.readable and not report.passed, (seed, source)
                assert set(report.mistakes) <= names, (seed, source)
                in_full.append(set(report.mistakes) == names)
    print(f"{sum(in_full)} of {len(in_full)} named in full")
    assert sum(in_full) >= 0.9 * len(in_full)
