"""The conditions in the basic topics' lessons and model answers, measured with torch."""

import re
from pathlib import Path

import pytest
import torch
from torch import nn
from torch.nn import functional as F
from torch.nn.utils import fuse_conv_bn_eval

QUESTIONS = Path(__file__).parents[3] / "questions"


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def column(*values):
    return torch.tensor(values, dtype=torch.float32).unsqueeze(1)


def gap(a, b):
    return (a - b).abs().max().item()


def scaled(gamma, beta=0.0):
    bn = nn.BatchNorm1d(len(gamma))
    with torch.no_grad():
        bn.weight.copy_(torch.tensor(gamma))
        bn.bias.fill_(beta)
    return bn


def trained_bn(channels):
    bn = nn.BatchNorm2d(channels, momentum=1.0)
    bn(3 * torch.randn(8, channels, 4, 4) + 1)
    nn.init.normal_(bn.weight)
    return bn.eval()


def test_one_image_trains_only_if_its_map_is_larger_than_one_pixel():
    nn.BatchNorm2d(3)(torch.randn(1, 3, 1, 2))
    with pytest.raises(ValueError, match="more than 1 value"):
        nn.BatchNorm2d(3)(torch.randn(1, 3, 1, 1))


def test_momentum_none_is_a_plain_average_only_on_a_fresh_or_reset_layer():
    bn = nn.BatchNorm1d(1)
    bn(column(7, 9))
    bn.momentum = None
    bn(column(-1, 1))
    assert bn.running_mean.item() == pytest.approx(0.4)  # the plain average is 4
    bn.reset_running_stats()
    bn(column(7, 9))
    bn(column(-1, 1))
    assert bn.running_mean.item() == pytest.approx(4)


def test_ported_momentum_matches_the_mean_but_not_a_biased_moving_variance():
    x = column(8, 12)
    bn = nn.BatchNorm1d(1, momentum=1 - 0.9)
    bn(x)
    biased_rule = 0.9 * 1 + 0.1 * x.var(correction=0).item()  # as Keras 3 updates it
    assert bn.running_mean.item() == pytest.approx(0.9 * 0 + 0.1 * x.mean().item())
    assert (biased_rule, bn.running_var.item()) == pytest.approx((1.3, 1.7))


def test_eval_needs_running_statistics_to_ignore_batch_mates():
    x = torch.randn(16, 4)
    default = nn.BatchNorm1d(4).eval()
    untracked = nn.BatchNorm1d(4, track_running_stats=False).eval()
    assert gap(default(x)[0], default(x[:1])[0]) < 1e-6
    assert gap(untracked(x)[0], untracked(x[:3])[0]) > 0.1
    with pytest.raises(ValueError, match="more than 1 value"):
        untracked(x[:1])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_lessons_freeze_reaches_every_kind_of_batchnorm(language):
    lesson = (QUESTIONS / "train-eval" / f"lesson.{language}.md").read_text(encoding="utf-8")
    kinds = nn.BatchNorm1d, nn.BatchNorm2d, nn.BatchNorm3d, nn.SyncBatchNorm
    layers = nn.ModuleList(kind(2) for kind in kinds)
    model = nn.ModuleList([layers, nn.Dropout()])
    exec(re.search(r"```python\n(.*?)```", lesson, re.DOTALL)[1], {"model": model, "nn": nn})
    assert not any(bn.training or bn.weight.requires_grad for bn in layers)
    assert model[1].training


@pytest.mark.parametrize("steps_before", [0, 1])
def test_a_freeze_in_mid_training_can_leave_gamma_moving(steps_before):
    bn, x = nn.BatchNorm1d(4), torch.randn(16, 4, requires_grad=True)
    optimizer = torch.optim.SGD(bn.parameters(), lr=0.1, momentum=0.9)

    def step():
        optimizer.zero_grad(set_to_none=False)
        bn(x).square().mean().backward()
        optimizer.step()

    for _ in range(steps_before):
        step()
    frozen = bn.eval().requires_grad_(False).weight.clone()
    step()
    assert torch.equal(bn.weight, frozen) == (steps_before == 0)


def test_recomputing_with_dropout_on_distorts_the_variance():
    x = torch.randn(2048, 1) + 2

    def eval_deviation(dropout_on):
        model = nn.Sequential(nn.Dropout().train(dropout_on), nn.BatchNorm1d(1, momentum=None))
        for batch in x.split(128):
            model(batch)
        return model.eval()(x).std().item()

    assert eval_deviation(dropout_on=False) == pytest.approx(1, abs=0.02)
    assert eval_deviation(dropout_on=True) < 0.5


def test_gamma_at_zero_learns_before_a_sum_but_never_directly_before_a_relu():
    x, target = torch.randn(2, 32, 1)

    def sizes_after_training(block):
        bn = scaled([0.0])
        optimizer = torch.optim.SGD(bn.parameters(), lr=0.1)
        for _ in range(20):
            optimizer.zero_grad()
            F.mse_loss(block(bn(x)), target).backward()
            optimizer.step()
        return bn.weight.abs().item(), bn.bias.abs().item()

    assert sizes_after_training(lambda y: (x + y).relu())[0] > 0.1
    assert sizes_after_training(lambda y: y.relu()) == (0, 0)
    assert sizes_after_training(lambda y: x + y.relu()) == (0, 0)


def test_gamma_and_beta_restore_only_a_batch_with_their_statistics():
    bn, x = scaled([(4 + 1e-5) ** 0.5], beta=10), column(8, 12)
    assert gap(bn(x), x) < 1e-4
    assert gap(bn(2 * x), 2 * x) > 1


def test_gamma_and_beta_set_the_moments_only_in_training():
    bn, x = scaled([-3.0], beta=2), 5 * torch.randn(500, 1) + 10
    y = bn(x.relu())
    assert (y.mean().item(), y.std(correction=0).item()) == pytest.approx((2, 3), abs=1e-3)
    assert abs(bn.eval()(x).mean().item() - 2) > 1


def test_the_deviation_falls_short_of_gamma_when_the_variance_is_near_eps():
    y = nn.BatchNorm1d(1)(1e-5**0.5 * column(-1, 1))
    assert y.std(correction=0).item() == pytest.approx(0.5**0.5, rel=1e-3)


def test_only_a_positive_scale_is_normalised_away():
    bn, x = nn.BatchNorm1d(1), torch.randn(16, 1)
    assert gap(bn(5 * x + 3), bn(x)) < 1e-3
    assert gap(bn(-5 * x + 3), -bn(x)) < 1e-3


def test_a_bias_is_cancelled_only_directly_before_a_layer_in_training_mode():
    x, target = torch.randn(2, 16, 4)

    def bias_gradient(*after):
        linear = nn.Linear(4, 4)
        F.mse_loss(nn.Sequential(linear, *after)(x), target).backward()
        return linear.bias.grad.abs().max().item()

    assert bias_gradient(nn.BatchNorm1d(4)) < 1e-6
    assert bias_gradient(nn.BatchNorm1d(4).eval()) > 1e-3
    assert bias_gradient(nn.ReLU(), nn.BatchNorm1d(4)) > 1e-3


def test_a_constant_channel_gives_beta_only_in_training():
    bn, x = scaled([1.0], beta=0.5), column(5, 5)
    assert gap(bn.eval()(x), 5.5) < 1e-3
    assert gap(bn.train()(x), 0.5) < 1e-3


def test_a_negative_gamma_flips_the_sign_of_a_correlation():
    x = torch.randn(200, 1) + 0.5 * torch.randn(200, 2)
    before, after = (torch.corrcoef(t.T)[0, 1].item() for t in (x, scaled([-2.0, 1.0])(x)))
    assert before > 0.5 and after == pytest.approx(-before, abs=1e-4)


def test_only_a_default_layer_has_four_vectors():
    def vectors(**overrides):
        return sum(t.ndim for t in nn.BatchNorm2d(8, **overrides).state_dict().values())

    assert (vectors(), vectors(affine=False), vectors(track_running_stats=False)) == (4, 2, 2)


def test_without_running_statistics_eval_is_not_affine_and_cannot_fold():
    bn, x = nn.BatchNorm2d(2, track_running_stats=False).eval(), torch.randn(4, 2, 3, 3)
    assert gap(bn(2 * x) - bn(x), bn(x) - bn(0 * x)) > 1
    with pytest.raises(AssertionError):
        fuse_conv_bn_eval(nn.Conv2d(2, 2, 1).eval(), bn)


def test_folding_changes_what_a_second_reader_of_the_convolution_gets():
    conv, bn, x = nn.Conv2d(4, 4, 3).eval(), trained_bn(4), torch.randn(2, 4, 6, 6)
    folded = fuse_conv_bn_eval(conv, bn)
    assert gap(folded(x), bn(conv(x))) < 1e-4
    assert gap(folded(x) + folded(x), bn(conv(x)) + conv(x)) > 0.1


def test_a_transposed_convolution_folds_only_with_transpose_true():
    conv, bn, x = nn.ConvTranspose2d(4, 4, 3).eval(), trained_bn(4), torch.randn(2, 4, 6, 6)
    assert gap(fuse_conv_bn_eval(conv, bn, transpose=True)(x), bn(conv(x))) < 1e-4
    assert gap(fuse_conv_bn_eval(conv, bn)(x), bn(conv(x))) > 0.1


def test_folding_drops_three_values_a_channel_which_shows_in_a_depthwise_layer():
    pair = nn.Sequential(nn.Conv2d(64, 64, 3, groups=64, bias=False), trained_bn(64)).eval()
    before, after = (
        sum(t.numel() for t in model.state_dict().values())
        for model in (pair, fuse_conv_bn_eval(*pair))
    )
    assert before - after == 3 * 64 + 1 and after < 0.8 * before


def test_branches_merge_only_if_summed_before_any_nonlinearity():
    x, wide, point = torch.randn(2, 4, 6, 6), torch.randn(4, 4, 3, 3), torch.randn(4, 4, 1, 1)
    a, b = F.conv2d(x, wide, padding=1), F.conv2d(x, point)
    merged = F.conv2d(x, wide + F.pad(point, [1] * 4), padding=1).relu()
    assert gap(merged, (a + b).relu()) < 1e-4
    assert gap(merged, a.relu() + b.relu()) > 0.1
