"""The trace reports what a script did to its BatchNorm layers, and changes nothing."""

import json
from textwrap import dedent

import pytest

from bnquiz.lab.events import Job
from bnquiz.render.traced import LESSONS

SETUP = """
import torch
from torch import nn
torch.manual_seed(0)
x = 3 + 2 * torch.randn(256, 8)
y = (x[:, 0] > 3).long()
model = nn.Sequential(nn.Linear(8, 16), nn.BatchNorm1d(16), nn.ReLU(), nn.Linear(16, 2))
bn, backbone = model[1], model[:3]
sgd = torch.optim.SGD(model.parameters(), 0.05)

def train(size=32, every=1, prepare=model.train, forward=model, epochs=4):
    for _ in range(epochs):
        prepare()
        for step, batch in enumerate(torch.randperm(256).split(size), 1):
            nn.functional.cross_entropy(forward(x[batch]), y[batch]).backward()
            if step % every == 0:
                sgd.step()
                sgd.zero_grad()

@torch.no_grad()
def validate(x=x, prepare=model.eval, size=64):
    prepare()
    return torch.cat([model(part) for part in x.split(size)])
"""
HEALTHY = {
    "plain": "train(); validate()",
    "validation after every epoch": "for _ in range(4): train(epochs=1); validate()",
    "a sanity validation first": "validate(); train(); validate()",
    "a sanity validation, and none after": "validate(); train()",
    "gradient accumulation": "train(size=8, every=4, epochs=1); validate()",
    "a last batch of two": "train(size=127, epochs=10); validate()",
    "validation one by one, sorted": "train(); validate(x[x[:, 0].argsort()], size=1)",
    "one prediction": "train(); validate(x[:1])",
    "a frozen backbone": """
        backbone.requires_grad_(False)
        validate()
        train(prepare=lambda: (model.train(), backbone.eval()))
        validate()
    """,
    "a backbone under no_grad": """
        train(prepare=backbone.eval, forward=lambda x: model[3](torch.no_grad()(backbone)(x)))
        validate()
    """,
    "features computed ahead": """
        features = backbone.requires_grad_(False).eval()(x)
        for _ in range(3):
            nn.functional.cross_entropy(model[3](features), y).backward()
            sgd.step()
    """,
    "update_bn": "train(); torch.optim.swa_utils.update_bn(x.split(32), model); validate()",
    "update_bn alone": "torch.optim.swa_utils.update_bn(x.split(32), model)",
    "recomputed after a reset": """
        train()
        bn.reset_running_stats()
        validate(prepare=model.train, size=8)
        validate()
    """,
    "adapted to new data": """
        train()
        with torch.no_grad():
            for part in (x + 5).split(8):
                model(part)
        validate(x + 5)
    """,
    "checkpointing": """
        from torch.utils.checkpoint import checkpoint
        train(forward=lambda x: checkpoint(model, x.requires_grad_(), use_reentrant=True))
        validate()
    """,
    "a pass to learn the shape": "with torch.no_grad(): model(x).shape\ntrain(); validate()",
    "frozen in turns, as in a GAN": """
        for turn in range(6):
            bn.requires_grad_(turn % 2 == 0)
            train(epochs=1)
    """,
    "zeros to learn the shape": "validate(torch.zeros(64, 8))",
    "an early validation only": "train(size=256, epochs=1); validate(); train()",
    "fixed statistics, with γ and β learning": """
        train()
        x *= 4
        train(prepare=model.eval)
        validate()
    """,
    "one image to a batch": "nn.BatchNorm2d(2)(torch.randn(1, 2, 8, 8))",
}
UNHEALTHY = {
    "no eval": ("train(); validate(prepare=model.train)", "no-grad-as-eval"),
    "no eval, put right later": (
        "train(); validate(prepare=model.train); validate()",
        "no-grad-as-eval",
    ),
    "no eval, untrained": ("with torch.no_grad(): model(x)", "no-grad-as-eval"),
    "no eval, a plain average": (
        "bn.momentum = None; train(); validate(prepare=model.train)",
        "no-grad-as-eval",
    ),
    "no eval before training": ("validate(prepare=model.train); train()", "no-grad-as-eval"),
    "a warm-up before eval()": (
        "train()\nwith torch.no_grad(): model(0 * x)\nvalidate()",
        "no-grad-as-eval",
    ),
    "half frozen at first": (
        "bn.requires_grad_(False); train(); bn.requires_grad_(); train()",
        "no-gradient-as-frozen",
    ),
    "half frozen": ("backbone.requires_grad_(False); train(); validate()", "no-gradient-as-frozen"),
    "never trained": ("validate(4 * x)", "statistics-far-from-data"),
    "then a look at training mode": (
        "validate(4 * x); model.train()(x)",
        "statistics-far-from-data",
    ),
    "slow momentum": (
        "x *= 4; bn.momentum = 1e-3; train(); validate()",
        "statistics-far-from-data",
    ),
    "shifted": ("train(); validate(x + 10)", "statistics-far-from-data"),
    "shifted, and training goes on": (
        "for _ in range(4): validate(x + 10); train(epochs=1)",
        "statistics-far-from-data",
    ),
    "an average of the parameters alone": (
        """
        x *= 4
        average = __import__("copy").deepcopy(model).eval()
        for _ in range(4):
            train(epochs=1)
            with torch.no_grad():
                for mine, theirs in zip(average.parameters(), model.parameters()):
                    mine.lerp_(theirs, 0.5)
                average(x)
        """,
        "statistics-far-from-data",
    ),
    "no eval, loaded with a plain average": (
        "bn.momentum = None; bn.running_mean += 1; validate(prepare=model.train)",
        "no-grad-as-eval",
    ),
    "shrunk": ("train(); validate(3 + (x - 3) / 10)", "statistics-far-from-data"),
    "left in eval": ("x *= 4; train(prepare=model.eval); validate()", "statistics-far-from-data"),
    "one NaN": ("model(x * torch.nan); train(); validate()", "nan-in-buffer"),
    "pairs": ("train(size=2, every=16, epochs=1)", "few-values-per-statistic"),
    "a batch of one raises": ("train(size=255)", "few-values-per-statistic"),
    "by hand": (
        """
        class Mine(nn.Module):
            def __init__(self):
                super().__init__()
                self.running_mean, self.running_var = torch.zeros(8), torch.ones(8)
            def forward(self, x):
                self.running_mean = self.running_mean.lerp(x.mean(0), 0.1)
        Mine().eval()(x=x)
        """,
        "updates-in-eval",
    ),
}


def traced(lab, code, trace=True):
    return lab.run(Job(SETUP + dedent(code), trace=trace))


@pytest.mark.parametrize("name", HEALTHY)
def test_a_healthy_script_gets_no_finding(lab, name):
    result = traced(lab, HEALTHY[name])
    assert result.failure is None and result.trace.layers and not result.trace.findings


@pytest.mark.parametrize("name", UNHEALTHY)
def test_an_unhealthy_one_gets_its_own_and_no_other(lab, bank, name):
    code, mistake = UNHEALTHY[name]
    assert [finding.mistake for finding in traced(lab, code).trace.findings] == [mistake]
    assert mistake in bank.mistakes and LESSONS[mistake] in bank.topics


def test_it_counts_and_measures(lab):
    result = traced(
        lab,
        """
        train(size=100, epochs=2); validate()
        seen = model[0](x[-64:])
        wanted = [seen.mean(), seen.var(0, correction=0).mean()]
        wanted += [bn.running_mean.mean(), bn.running_var.mean()]
        """,
    )
    [layer] = result.trace.layers
    train, last = layer.train, layer.eval
    assert (layer.layer, layer.type) == ("model.1", "BatchNorm1d")
    assert (train.calls, train.moved, train.values_per_statistic) == (6, 6, (56, 100))
    assert (last.calls, last.moved, last.shape) == (4, 0, [64, 16])
    measured = [last.batch_mean, last.batch_var, last.running_mean, last.running_var]
    assert measured == pytest.approx(result.values["wanted"], abs=1e-5)


def test_it_changes_no_result(lab):
    code = """
        import io, warnings
        warnings.simplefilter("ignore")
        train(); validate()
        torch.save(model, io.BytesIO())
        if hasattr(torch.jit, "script"):  # torch 2.16 has none
            print(torch.jit.trace(model, x).inlined_graph.str().count("aten::"))
            print(torch.jit.script(model)(x).sum().item())
        print(torch.fx.symbolic_trace(model).code, torch.vmap(model)(x[:4, None]).sum().item())
        print(nn.BatchNorm1d(8, device="meta")(x.to("meta")).shape, nn.LazyBatchNorm1d()(x).shape)
        print(nn.InstanceNorm1d(1, track_running_stats=True)(x[:, None]).shape)
        print([t.tolist() for t in model.state_dict().values()], torch.rand(1).item())
    """
    plain, with_trace = traced(lab, code, False), traced(lab, code)
    assert plain.failure is None and plain.trace is None and plain.blocks == with_trace.blocks


def test_its_memory_does_not_grow_with_the_steps(lab):
    code = """
        import gc
        def alive():
            train(epochs=6); validate(); gc.collect()
            return len(gc.get_objects())
        alive()
        growth = -alive() + alive()
        for _ in range(1010):
            nn.BatchNorm1d(8)(x)
    """
    result = traced(lab, code)
    assert result.values["growth"] < 20
    assert len(result.trace.layers) == 1000 and result.trace.is_cut


def test_a_run_that_is_killed_leaves_a_trace(lab):
    result = traced(lab, "model(x); import os; os._exit(1)")
    assert result.failure and result.trace.layers[0].train.calls == 1


def test_the_command_lets_the_script_import_torch(cli, tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "import sys; assert 'torch' not in sys.modules\n"
        "import torch\nbn = torch.nn.BatchNorm1d(1)\nbn(torch.full((9, 1), torch.nan))"
    )
    told = json.loads(cli("run", file, "--trace", "--json").stdout)
    [finding], [layer] = told["trace"]["findings"], told["trace"]["layers"]
    assert told["ok"] and (finding["layer"], finding["mistake"]) == ("bn", "nan-in-buffer")
    assert layer["train"]["running_mean"] == "nan"
