"""Code as candidates write it: some shapes only, in numpy, under other names, without imports."""

import json
from contextlib import closing

import pytest
from learner import Clock

from bnquiz.bank.variant import draw
from bnquiz.grading.verdict import Verdict
from bnquiz.history.log import History

from .batchnorm_solutions import FORWARD, TEXTBOOK, own
from .sources import BANK, edit, editor, judged
from .test_tasks import SEEDS

THREE_FAULTS = own(
    "self.momentum)", "1 - self.momentum)", " * m / (m - 1)", "", "with torch.no_grad():", "if 1:"
)
NUMPY = {
    "write-batchnorm-forward": """
def batch_norm(x, weight, bias, eps):
    axes, wide = (0, *range(2, x.ndim)), (-1,) + (1,) * (x.ndim - 2)
    z = (x - x.mean(axes, keepdims=True)) / np.sqrt(x.var(axes, keepdims=True) + eps)
    return z * weight.reshape(wide) + bias.reshape(wide)
""",
    "write-batchnorm-eval": """
def batch_norm_eval(x, mean, var, weight, bias, eps) -> torch.Tensor:
    return np.moveaxis((np.moveaxis(x, 1, -1) - mean) / np.sqrt(var + eps) * weight + bias, -1, 1)
""",
    "write-running-update": """
def update(mean, var, x, k):
    rows = np.swapaxes(x, 0, 1).reshape(len(mean), -1)
    return mean + k * (rows.mean(1) - mean), var + k * (rows.var(1, ddof=1) - var)
""",
    "write-batchnorm-backward": """
def batch_norm_backward(dy, x, gamma, eps):
    mean = lambda t: np.mean(t, (0, *range(2, x.ndim)), keepdims=True)
    std = np.sqrt(mean((x - mean(x)) ** 2) + eps)
    z, m = (x - mean(x)) / std, x.size / len(gamma)
    dx = gamma.reshape(std.shape) / std * (dy - mean(dy) - z * mean(dy * z))
    return dx, m * mean(dy * z).ravel(), m * mean(dy).ravel()
""",
    "write-merge-shards": """
def merge(counts, means, variances):
    mean = np.average(means, 0, counts)
    return mean, np.average(variances + (means - mean) ** 2, 0, counts)
""",
}


def names(report, passed):
    return [mark.check.en for mark in report.marks if mark.passed is passed]


def only(ranks, source=None):
    return edit(source or own(), FORWARD, f"{FORWARD}        assert x.dim() in {ranks}\n")


@pytest.mark.parametrize(
    ("ranks", "words"),
    [
        ((2, 4), "right on (N, C) and (N, C, H, W), but not on (N, C, L)."),
        ((2,), "right on (N, C), but not on (N, C, L) or (N, C, H, W)."),
        ((3,), "right on (N, C, L), but"),
        ((4,), "right on (N, C, H, W), but"),
    ],
)
def test_a_missing_shape_fails_one_check_and_hides_no_fault(ranks, words):
    for seed in SEEDS:
        report = judged("write-batchnorm", only(ranks), seed)
        assert words in report.message.en and not report.mistakes
        assert names(report, False) == ["Normalises every shape"]
        assert names(report, None) == ["One layer, inputs of several shapes"]
        assert judged("write-batchnorm", only(ranks, THREE_FAULTS), seed).mistakes == [
            "momentum-flipped",
            "biased-variance",
            "buffers-hold-graph",
        ]


def test_no_shape_is_called_right_when_none_is():
    report = judged("write-batchnorm", only((2, 4), own("torch.sqrt", "torch.exp")))
    assert "(N, C)" not in report.message.en


def test_a_backward_pass_that_counts_only_samples_is_right_on_one_shape():
    source = editor("write-batchnorm-backward")(
        "g.mean(dims, keepdim=True)", "g.sum(dims, True) / len(x)"
    )
    report = judged("write-batchnorm-backward", source)
    assert "right on (N, C), but not on (N, C, H, W)" in report.message.en
    assert names(report, False) == ["The gradient of x"]


def test_checks_behind_an_error_are_not_tried():
    report = judged("write-batchnorm", own("x.mean(dims)", "x.mean(dim)"))
    assert names(report, False) == ["Normalises every shape"]
    assert "The inputs are left as they were" in names(report, None)
    report = judged("write-batchnorm", own("= self.running_mean, self", "= self.typo, self"))
    assert names(report, False) == ["Eval mode uses the running statistics"]
    assert "Eval mode leaves them alone" in names(report, None)


@pytest.mark.parametrize("imports", ["import numpy as np", "import torch, numpy as np"])
@pytest.mark.parametrize("id", NUMPY)
def test_numpy_gets_arrays_and_is_told_so(id, imports):
    for seed in SEEDS:
        report = judged(id, imports + NUMPY[id], seed)
        assert report.passed and "numpy arrays" in report.told[0].en, report.message


@pytest.mark.parametrize(
    ("id", "old", "new", "mistake"),
    [
        ("write-running-update", ", ddof=1", "", "biased-variance"),  # right on tensors
        ("write-batchnorm-forward", "x.var(axes,", "x.var(axes, ddof=1,", "unbiased-normaliser"),
        ("write-batchnorm-forward", "    return", "    x += 1\n    return", "input-mutated"),
    ],
)
def test_faults_in_numpy_are_named(id, old, new, mistake):
    report = judged(id, "import numpy as np" + edit(NUMPY[id], old, new))
    assert report.mistakes == [mistake] and "np.array(" in report.evidence.code


@pytest.mark.parametrize("id", [*NUMPY, "write-fold-conv-bn", "write-batchnorm"])
def test_torch_code_with_a_stray_numpy_and_the_starters_imports_passes(id):
    lines = BANK.get(id).solution().splitlines(keepends=True)
    given = BANK.get(id).starter().splitlines(keepends=True)
    rest = [line for line in lines if not ("import" in line and line in given)]
    report = judged(id, "import numpy as np\n" + "".join(rest))
    assert report.passed, report.message


@pytest.mark.parametrize(
    ("source", "found"),
    [
        (own("class BatchNorm", "class MyNorm") + "1 / 0", "class MyNorm(num_features, eps="),
        (own("eps=1e-5, momentum=0.1", "dims, eps=1e-5, momentum=0.1"), "num_features, dims"),
        (own("eps=1e-5, momentum=0.1", "momentum=0.1, eps=1e-5"), "momentum=0.1, eps="),
        (own("eps=1e-5", "epsilon=1e-5", "= eps,", "= epsilon,"), "epsilon="),
        (own("forward(self, x)", "forward(self, x, training)"), "forward(self, x, training)"),
        (own("(nn.Module)", ""), "class BatchNorm(object)"),
        ("def BatchNorm(x, gamma, beta): return x", "def BatchNorm(x, gamma, beta)"),
        (own("class BatchNorm", "class Mine") + "BatchNorm(3)", "class Mine("),
        (own("features, eps", "features, dims, eps") + "BatchNorm(3)", "num_features, dims"),
    ],
)
def test_another_name_or_signature_costs_no_attempt(source, found):
    report = judged("write-batchnorm", source)
    _, yours, wanted = report.message.en.split("\n")
    assert not report.readable and found in yours and found not in wanted
    assert wanted.startswith("Wanted: ") and "BatchNorm" in wanted


def test_other_names_for_the_tensors_cost_no_attempt_unless_something_else_is_wrong():
    renamed = "self.weight", "self.w", "self.bias", "self.b"
    report = judged("write-batchnorm", own(*renamed))
    assert not report.readable and report.message.en.endswith("(or gamma). It has w, b.")
    report = judged("write-batchnorm", own(*renamed, " * m / (m - 1)", ""))
    assert report.readable and report.mistakes == ["biased-variance"]


def test_a_test_line_that_fails_below_the_code_hides_nothing():
    test = "assert torch.equal(BatchNorm(2)(torch.ones(3, 2)), torch.ones(3, 2))\n"
    report = judged("write-batchnorm", own() + test)
    assert report.passed and "raised AssertionError" in report.told[0].en
    assert len(judged("write-batchnorm", THREE_FAULTS + test).mistakes) == 3
    report = judged("write-batchnorm", f"{own()}{test}def helper(): pass")
    assert not report.marks and "raised AssertionError" in report.message.en


def test_numpy_in_a_helper_or_by_methods_alone_is_not_taken_for_torch():
    plain = edit(NUMPY["write-batchnorm-forward"], "np.sqrt", "root")
    for root in ("np.sqrt(v)", "v**0.5"):
        source = f"import torch, numpy as np\ndef root(v): return {root}\n{plain}"
        report = judged("write-batchnorm-forward", source)
        assert report.passed and "right in numpy, and would be wrong in torch" in report.told[1].en


def test_a_variance_that_is_right_only_in_torch_is_pointed_out():
    source = "import torch, numpy as np" + edit(NUMPY["write-running-update"], ", ddof=1", "")
    plain = edit(source, "np.swapaxes(x, 0, 1)", "x.swapaxes(0, 1)")
    report = judged("write-running-update", plain)
    assert report.passed and "right in torch, and would be wrong in numpy" in report.told[0].en
    for unclear in (source, edit(plain, "var(1)", "var(axis=1)")):
        report = judged("write-running-update", unclear)
        assert not (report.readable or report.passed) and "Remove the import" in report.message.en


def test_the_last_version_in_a_chat_is_the_one_that_is_judged():
    chat = "```python\n{}\n```\n```python\n>>> 1 + 1\n2\n```\nMended:\n```python\n{}\n```"
    assert judged("write-batchnorm", chat.format(THREE_FAULTS, own())).passed
    assert len(judged("write-batchnorm", chat.format(own(), THREE_FAULTS)).mistakes) == 3


def test_an_exported_notebooks_magic_costs_no_attempt():
    report = judged("write-batchnorm", f"get_ipython().system('ls')\n{own()}")
    assert not report.readable and "only in a notebook" in report.message.en


def test_a_signature_that_serves_is_judged():
    function = editor("write-batchnorm-forward")
    assert judged("write-batchnorm-forward", function("bias", "beta", "eps):", "eps, k=1):")).passed
    assert not judged("write-batchnorm-forward", function(", eps):", "):")).readable
    assert judged("write-batchnorm", own("=0.1", "=0.1, affine=True", " + self.eps", "")).readable


def test_a_pass_carries_remarks():
    assert judged("write-batchnorm", own()).remarks == []
    report = judged("write-batchnorm", TEXTBOOK)
    assert report.passed and ["checkpoint" in it.en for it in report.remarks] == [True]
    layer = editor("write-layernorm")
    assert judged("write-layernorm", layer()).remarks == []
    report = judged("write-layernorm", layer("(var +", "((x * x).mean(dims, True) - mean**2 +"))
    assert report.passed and "3,000" in report.remarks[0].en


def test_all_faults_are_one_attempt(cli):
    for _ in range(2):
        printed = json.loads(cli("answer", "write-batchnorm", THREE_FAULTS, "--json").stdout)
    assert printed["mistake"] == printed["mistakes"][0] and len(printed["mistakes"]) == 3
    assert json.loads(cli("stats", "--json").stdout)["attempts"] == 1
    with closing(History()) as history:
        kept = history.submissions("write-batchnorm")
    assert [(it.given, it.mistakes) for it in kept] == [(THREE_FAULTS, printed["mistakes"])] * 2


def test_a_miss_counts_again_after_a_pause_or_a_pass():
    variant = draw(BANK.get("write-batchnorm"))
    with closing(History(clock := Clock())) as history:
        counts = []
        for outcome, minutes in (
            ("wrong", 0),
            ("wrong", 20),
            ("wrong", 20),
            ("wrong", 40),
            ("correct", 1),
            ("wrong", 1),
        ):
            clock.wait(minutes=minutes)
            history.record(Verdict(outcome, variant, "code"), "quiz")
            counts.append(sum(history.activity().values()))
    assert counts == [1, 1, 1, 2, 3, 4]
