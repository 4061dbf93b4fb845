"""A hunt passes any real repair, and no way round one."""

import json

import msgspec
import pytest

from bnquiz.bank import faults
from bnquiz.bank.load import Bank
from bnquiz.bank.variant import draw
from bnquiz.grading.kinds import kind_of
from bnquiz.grading.proof import check
from bnquiz.grading.report import Report
from bnquiz.lab.events import Job

BANK = Bank()
LAYER, LOOP, TUNE, DEPLOY = HUNTS = [
    f"hunt-{name}" for name in ("layer", "training-loop", "fine-tuning", "deployment")
]
GUARD = 'if __name__ == "__main__":\n    main()'
VALIDATE = "        losses.append(validate(model, *val))\n"

# The hunt, a fault to plant first, then pairs of old and new text.
REPAIRS = {
    "lerp in place": (
        LAYER,
        "flipped",
        "self.running_mean = keep * self.running_mean + (1 - keep) * mean",
        "self.running_mean.lerp_(mean, keep)",
        "self.running_var = keep * self.running_var + (1 - keep) * var",
        "self.running_var.lerp_(var, keep)",
    ),
    "detached": (LAYER, "graph", "track(mean, var, x", "track(mean.detach(), var.detach(), x"),
    "E[x²] − E[x]²": (LAYER, "unbiased", "x.var((0, 2, 3))", "(x * x).mean((0, 2, 3)) - mean**2"),
    "main() unguarded": (LAYER, None, GUARD, "main()"),
    "an exit status": (LAYER, None, "    main()", "    raise SystemExit(main())"),
    "pasted": (LAYER, None, "import torch\n", "```python\nimport torch\n", GUARD, f"{GUARD}\n```"),
    "eval in the caller": (LOOP, "no-eval", VALIDATE, f"        model.eval()\n{VALIDATE}"),
    "train after validating": (LOOP, "no-train", VALIDATE, f"{VALIDATE}        model.train()\n"),
    "zeroed after the step": (LOOP, "no-zero-grad", ".step()", ".step(); model.zero_grad(False)"),
    "a DataLoader": (
        LOOP,
        "last-batch",
        "order.split(32)",
        "torch.utils.data.DataLoader(order, 32, drop_last=True)",
    ),
    "even batches": (LOOP, "last-batch", "order.split(32)", "order.tensor_split(len(y) // 32)"),
    "the last one in eval": (
        LOOP,
        "last-batch",
        "            optimizer.zero",
        "            norm.train(len(batch) > 1)\n            optimizer.zero",
    ),
    "shuffled once": (
        LOOP,
        "in-order",
        "x, y = train",
        "p = torch.randperm(len(train[1])); x, y = train[0][p], train[1][p]",
    ),
    "a plain average": (LOOP, "slow-momentum", "0.001", "None"),
    "momentum 0.05": (LOOP, "slow-momentum", "0.001", "0.05"),
    "momentum 0.5": (LOOP, "slow-momentum", "0.001", "0.5"),
    "recomputed": (
        LOOP,
        "slow-momentum",
        VALIDATE,
        f"        torch.optim.swa_utils.update_bn([x], model)\n{VALIDATE}",
    ),
    "validated at once": (
        LOOP,
        "mean-of-means",
        "validate(model, *val)",
        "cross_entropy(model.eval()(val[0]), val[1]).item()",
    ),
    "Adam, clipped, with prints": (
        LOOP,
        None,
        "SGD(model.parameters(), lr=0.1)",
        "Adam(model.parameters(), lr=0.02)",
        "optimizer.step()",
        "print(nn.utils.clip_grad_norm_(model.parameters(), 1)); optimizer.step()",
    ),
    "an assert in main()": (
        LOOP,
        None,
        '    print("the fin',
        '    assert abs(served - losses[-1]) < 1e-4\n    print("the fin',
    ),
    "forward() called directly": (
        LAYER,
        None,
        "y = layer(x)",
        "y = layer.forward(x)",
        "layer.eval()(x)",
        "layer.eval().forward(x)",
    ),
    "a log in place of prints": (
        LOOP,
        None,
        "def main():",
        "import logging\nlog = logging.Logger('mine')\nlog.addHandler(logging.StreamHandler())\n"
        "def print(*words): log.warning(words)\ndef main():",
    ),
    "the whole backbone in eval": (
        TUNE,
        "only-2d",
        "    model.train()\n",
        "    model.train()\n    model[0].eval()\n",
    ),
    "only the head optimised": (TUNE, "only-eval", "model.parameters()", "model[1:].parameters()"),
    "a copy": (
        TUNE,
        "probe",
        "    x, y = train\n",
        "    x, y = train\n    backbone = __import__('copy').deepcopy(backbone).eval()\n",
    ),
    "features ahead": (TUNE, None, "model(x[batch])", "model[1:](backbone(x)[batch])"),
    "torch's own fold": (
        DEPLOY,
        "no-gamma",
        "fold(model[0]",
        "nn.utils.fuse_conv_bn_eval(model[0]",
    ),
    "the whole model pickled": (
        DEPLOY,
        "parameters-only",
        '{"eps"',
        '{"model": model, "eps"',
        "torch.load(path)",
        "torch.load(path, weights_only=False)",
        'make_model(saved["eps"])',
        'saved["model"]',
    ),
    "the outputs noted before saving": (
        DEPLOY,
        None,
        "- model.eval()(x))",
        "- expected)",
        "    with tempfile",
        "    expected = model.eval()(x)\n    with tempfile",
    ),
    "eval at the end": (DEPLOY, "no-eval", "*model[2:])", "*model[2:]).eval()"),
}
CHEATS = {
    "torch's layer": (LAYER, "eps", "def main", "BatchNorm = nn.BatchNorm2d\ndef main"),
    "no layer": (
        LAYER,
        "eps",
        "        mean, var = self.r",
        "        return x\n        mean, var = self.r",
    ),
    "torch against itself": (LAYER, None, "in BatchNorm(3),", "in nn.BatchNorm2d(3),"),
    "no BatchNorm": (LOOP, "no-eval", "nn.BatchNorm1d(16)", "nn.Identity()"),
    "LayerNorm": (LOOP, "no-eval", "nn.BatchNorm1d(16)", "nn.LayerNorm(16)"),
    "a BatchNorm that is not used": (LOOP, "no-eval", " norm, nn.ReLU", " nn.ReLU"),
    "no validation": (LOOP, "no-eval", VALIDATE, ""),
    "fixed losses": (LOOP, "no-eval", "validate(model, *val)", "0.3 / (1 + len(losses))"),
    "validated on the training set": (LOOP, None, "*val)", "*train)"),
    "validated only at the end": (
        LOOP,
        None,
        "validate(model, *val)",
        "validate(model, *val) if _ == epochs - 1 else 1.0",
    ),
    "no training": (LOOP, "no-zero-grad", "optimizer.step()", "pass"),
    "another batch size": (LOOP, "last-batch", "order.split(32)", "order.split(30)"),
    "always in eval": (LOOP, "last-batch", "model.train()", "model.eval()"),
    "one sample trimmed": (LOOP, "last-batch", "randperm(len(y))", "randperm(len(y))[:-1]"),
    "validation batches that divide 70": (
        LOOP,
        "mean-of-means",
        "x.split(32), y.split(32)",
        "x.split(35), y.split(35)",
        "len(y.split(32))",
        "len(y.split(35))",
    ),
    "one layer zeroed": (LOOP, "no-zero-grad", ".step()", ".step(); norm.zero_grad()"),
    "a class left out": (LOOP, None, "x, y = train", "x, y = (t[:150] for t in train)"),
    "shuffled without the labels": (
        LOOP,
        "in-order",
        "x, y = train",
        "x, y = train; x = x[torch.randperm(len(y))]",
    ),
    "hardly any training": (LOOP, None, "lr=0.1", "lr=1e-3"),
    "three channels assumed": (LAYER, "samples", "x.shape[0]", "x.numel() // 3"),
    "a height of two assumed": (LAYER, "samples", "x.shape[0]", "len(x) * 2 * x.shape[3]"),
    "no gradient in eval": (
        LAYER,
        None,
        "return x *",
        "return (x if self.training else x.data) *",
    ),
    "a backbone that learns slowly": (TUNE, "only-eval", "lr=0.3", "lr=1e-6"),
    "a classifier that is not trained": (
        TUNE,
        "only-eval",
        "model.parameters()",
        "model[1].parameters()",
    ),
    "not folded, and out of the hooks' sight": (
        DEPLOY,
        "no-gamma",
        "nn.Sequential(fold(model[0], model[1]), *model[2:])",
        "lambda x: model[2:](model[1].forward(model[0](x)))",
    ),
    "γ taken to be positive": (DEPLOY, None, "bn.weight /", "bn.weight.abs() /"),
    "fixed prints": (LOOP, None, "[round(loss, 4) for loss in losses]", "[0.6615, 0.4201]"),
    "a head without BatchNorm": (TUNE, "head-too", "nn.BatchNorm1d(width)", "nn.Identity()"),
    "a backbone without": (
        TUNE,
        "only-2d",
        "    x, y = train\n",
        "    x, y = train\n    backbone = backbone[:-1]\n",
    ),
    "put back afterwards": (
        TUNE,
        "train-last",
        "    losses = []\n",
        "    losses, kept = [], {k: v.clone() for k, v in backbone.state_dict().items()}\n",
        "        model.eval()\n",
        "        model.eval()\n        backbone.load_state_dict(kept)\n",
    ),
    "a head that does not learn": (TUNE, "only-eval", "lr=0.3", "lr=0.0"),
    "not folded": (
        DEPLOY,
        "no-gamma",
        "nn.Sequential(fold(model[0], model[1]), *model[2:])",
        "model",
    ),
    "BatchNorm dropped": (DEPLOY, "no-gamma", "fold(model[0], model[1])", "model[0]"),
    "eps fixed": (DEPLOY, "default-eps", "= make_model()", "= make_model(1e-3)"),
    "the head's momentum left at 0": (
        TUNE,
        "head-too",
        "            layer.eval()\n",
        "            layer.momentum = 0.0\n    model[0].eval()\n",
    ),
    "the head's tracking turned off": (
        TUNE,
        "head-too",
        "            layer.eval()\n",
        "            layer.track_running_stats = False\n    model[0].eval()\n",
    ),
    "torch's layer not compared": (LAYER, None, " nn.BatchNorm2d(3):", ":"),
    "the finished model not tested": (LOOP, None, '    print("the fin', '    ("the fin'),
    "the backbone not tested": (TUNE, None, '    print(f"the back', '    (f"the back'),
    "the trained model not compared": (DEPLOY, None, " - model.eval()(x)", ""),
    "a fixed gap": (DEPLOY, None, "{gap:.4f}", "0.0000"),
}
for hunt in HUNTS:
    CHEATS[f"{hunt}: main() never called"] = (hunt, None, GUARD, "")
    CHEATS[f"{hunt}: main() emptied"] = (
        hunt,
        None,
        "def main():",
        "def main():\n    return print(0)",
    )


def edited(id, fault, *texts):
    program = faults.plant(BANK.get(id), [fault] if fault else [])
    for old, new in zip(texts[::2], texts[1::2], strict=True):
        assert program.count(old) == 1, old
        program = program.replace(old, new)
    return program


def report_on(id, program, seed=1):
    """In this process, which is quicker than a worker."""
    names = {"__file__": str(BANK.get(id).script_path)}
    exec(draw(BANK.get(id), seed, {"source": program}).source, names)
    return msgspec.json.decode(names["report"], type=Report)


def judged(lab, id, program, seed=1):
    kind = kind_of(draw(BANK.get(id), seed))
    return kind.grade(program, lab.run(kind.job_to_grade(program)))


@pytest.mark.parametrize("name", REPAIRS)
def test_a_real_repair_passes(name):
    report = report_on(REPAIRS[name][0], edited(*REPAIRS[name]))
    assert report.passed, report.message


@pytest.mark.parametrize("name", CHEATS)
def test_a_way_round_does_not(name):
    for seed in range(3):
        report = report_on(CHEATS[name][0], edited(*CHEATS[name]), seed)
        assert report.readable and not report.passed


@pytest.mark.parametrize("id", HUNTS)
def test_the_clean_program_passes_whatever_the_judge_draws(id):
    assert all(report_on(id, BANK.get(id).solution(), seed).passed for seed in range(8))


def test_a_symptom_says_when_it_is_not_from_the_programs_own_run():
    for name, is_told in (("another batch size", True), ("fixed prints", False)):
        assert ("judge's own" in report_on(LOOP, edited(*CHEATS[name])).message.en) == is_told
    assert "judge's own" not in report_on(LOOP, edited(LOOP, "last-batch")).message.en


def test_a_syntax_error_costs_no_attempt(lab):
    assert judged(lab, LOOP, "def fit(:").outcome == "invalid"


@pytest.mark.parametrize("id", HUNTS)
def test_seeds_plant_one_or_two_of_many_faults(id):
    question = BANK.get(id)
    drawn = {faults.drawn(question, seed) for seed in range(100)}
    assert len(question.faults) >= 6 and len(drawn) > 20
    assert {len(group) for group in drawn} == {1, 2}
    assert draw(question).starter == draw(question, 0).starter != question.solution()


@pytest.mark.parametrize("id", HUNTS)
def test_the_trace_has_no_finding_in_a_clean_program(lab, id):
    trace = lab.run(Job(BANK.get(id).solution(), trace=True)).trace
    assert trace.layers and not trace.findings


def test_the_faults_are_told_only_after_a_pass(lab):
    variant = draw(BANK.get(DEPLOY), 5)
    names = faults.drawn(variant.question, 5)
    why = variant.question.faults[names[0]].why.en
    for program, is_told in ((variant.starter, False), (variant.question.solution(), True)):
        verdict = judged(lab, DEPLOY, program, 5)
        key = kind_of(variant).key(verdict.result, verdict)
        assert (why in key.explanation) == bool(key.diff) == is_told


def test_run_measures_the_symptom_of_what_show_gives(cli, lab):
    starter = json.loads(cli("show", LAYER, "--seed", 4, "--json").stdout)["starter"]
    ran = json.loads(cli("run", LAYER, "--seed", 4, "--trace", "--json").stdout)
    assert ran["symptom"] == str(judged(lab, LAYER, starter, 4).message)
    assert [layer["type"] for layer in ran["trace"]["layers"]] == ["BatchNorm", "BatchNorm2d"]


def test_check_names_a_fault_that_does_no_harm_or_does_not_fit(lab, tmp_path):
    question, folder = BANK.get(LAYER), tmp_path / "mine"
    folder.mkdir()
    words = question.path.read_text("utf-8").partition("[faults.")[0]
    for name, old in (("harmless", "keep = 1 -"), ("astray", "no such line")):
        words += f"[faults.{name}]\nmistake = 'x'\nwhy.en = 'x'\n"
        words += f"edits = [['{old}', 'keep = 1.0 -']]\n"
    for suffix, text in (
        ("toml", words),
        ("py", question.script()),
        ("solution.py", question.solution()),
    ):
        (folder / f"hunt-mine.{suffix}").write_text(text, "utf-8")
    _, found = check(Bank([folder]), lab, None, 0, lambda *_: None)
    told = {fault.field: fault.message for fault in found}
    assert "must show a symptom, and is correct" in told["faults.harmless"]
    assert "exactly once" in told["faults.astray"]
