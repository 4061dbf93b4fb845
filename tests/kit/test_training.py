"""The training helpers, and what the training demonstrations promise."""

import math
from itertools import islice
from pathlib import Path

import pytest
import torch
from torch import nn

from bnquiz.figures.figure import Curves, Frame
from bnquiz.kit import plot, training, upscaling
from bnquiz.kit.data import Samples, photos
from bnquiz.parameters import configure

QUESTIONS = Path(__file__).parents[2] / "questions"


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture
def run(monkeypatch):
    """Runs a script without its pauses. Gives its namespace, with what it drew as `drawn`."""

    def run(id, **overrides):
        (path,) = QUESTIONS.glob(f"*/{id}.py")
        source = path.read_text(encoding="utf-8")
        namespace = {"drawn": []}
        monkeypatch.setattr(plot, "_show", namespace["drawn"].append)
        monkeypatch.setattr("time.sleep", lambda seconds: None)
        exec(configure(source, None, overrides)[0], namespace)
        return namespace

    return run


def numbered(count):
    return Samples(torch.arange(count).float()[:, None], torch.arange(count))


def test_batches_are_full_keep_their_labels_and_are_reshuffled():
    drawn = list(islice(training.batches(numbered(50), 16), 6))
    assert all(len(y) == 16 and x[:, 0].tolist() == y.tolist() for x, y in drawn)
    first, second = (torch.cat([y for _, y in epoch]).tolist() for epoch in (drawn[:3], drawn[3:]))
    assert len(set(first)) == len(set(second)) == 48
    assert first != second


@pytest.mark.parametrize("size", [0, 51])
def test_an_impossible_batch_size_is_refused(size):
    with pytest.raises(ValueError, match="1 to 50"):
        next(training.batches(numbered(50), size))


@pytest.mark.parametrize(
    ("options", "moves"),
    [({"decay": False}, [4, 4, 4, 4]), ({}, [4, 3, 2, 1]), ({"warm_up": 2}, [2, 3, 2, 1])],
)
def test_each_update_follows_the_schedule_with_a_fresh_gradient(options, moves):
    model = nn.Linear(1, 1, bias=False)
    nn.init.zeros_(model.weight)
    sgd, feed = torch.optim.SGD(model.parameters(), 4), [(torch.ones(1), None)] * 9
    steps = training.updates(model, sgd, feed, 4, lambda out, _: -out.sum(), **options)
    weights = torch.tensor([0, *(model.weight.item() for _ in steps)])
    assert weights.diff().tolist() == pytest.approx(moves)


def test_accuracy_uses_eval_mode_and_leaves_the_model_as_it_was():
    model = nn.Sequential(nn.BatchNorm1d(2), nn.Dropout().eval())
    x = torch.tensor([[9.0, 0.0], [8.0, 1.0], [7.0, 2.0], [0.0, 3.0]])
    samples = Samples(x, torch.zeros(4).long())
    assert training.accuracy(model, samples) == training.accuracy(model, samples, 3) == 0.75
    assert model[0].num_batches_tracked == 0
    assert [layer.training for layer in model] == [True, False]


def test_he_linear_keeps_the_signal_size_through_a_relu():
    x = torch.randn(500, 400)
    size = training.he_linear(400, 300, scale=3)(x).relu().square().mean().sqrt()
    assert size.item() == pytest.approx(3, rel=0.05)


def test_spread_counts_diverged_runs_apart():
    assert training.spread([3, 1, 8], ".0f") == "3 (1 ~ 8)"
    assert training.spread([0.5, math.nan], ".0%") == "50% (50% ~ 50%), 1 ✗"
    assert training.spread([math.inf, math.nan]) == "2 ✗"


def test_psnr_is_averaged_over_photos():
    originals = torch.zeros(2, 1, 4, 4)
    errors = torch.tensor([0.1, 0.01]).view(2, 1, 1, 1)
    assert upscaling.psnr(originals + errors, originals) == pytest.approx(30, abs=1e-3)


def test_patches_line_up_with_their_originals():
    small, large = upscaling.patches(photos()[1])
    inside = (..., slice(2, -2), slice(2, -2))  # a patch's border depends on its neighbours
    assert torch.allclose(upscaling.halve(large)[inside], small[inside], atol=1e-5)


def test_an_untrained_upscaler_is_bicubic_only_with_the_skip():
    small = torch.rand(2, 1, 8, 8)
    for skip in (True, False):
        output = upscaling.Upscaler([upscaling.conv()], skip)(small)
        assert torch.allclose(output, upscaling.bicubic(small), atol=1e-5) == skip


@pytest.mark.parametrize(
    ("overrides", "batches", "last_batch"),
    [
        ({}, 157, 8),
        ({"drop_last": True}, 156, 32),
        ({"samples": 64, "shuffle": False}, 2, 32),
        ({"samples": 33}, 2, 1),
        ({"samples": 10, "drop_last": True}, 0, 0),
        ({"samples": 500, "batch_size": 1}, 500, 1),
    ],
)
def test_epoch_batches_counts_what_the_loader_gave(run, overrides, batches, last_batch):
    values = run("epoch-batches", **overrides)
    assert (values["batches"], values["last_batch"]) == (batches, last_batch)
    frames = [figure for figure in values["drawn"] if isinstance(figure, Frame)]
    assert len(frames) <= 90
    assert frames[-1].current == (batches - 1 if batches else None)


def test_train_cnn_draws_both_networks_and_reaches_95_percent(run):
    values = run("train-cnn")
    assert 0.95 <= values["accuracy"] <= 1
    points = [figure for figure in values["drawn"] if isinstance(figure, Curves)]
    assert len(points) == 11 + 10  # accuracy from epoch 0, loss from epoch 1
    assert all(len(point.series) == 2 for point in points)


def test_train_mlp_depends_on_the_test_batch_only_with_the_bug(run):
    sound, buggy = run("train-mlp", epochs=3), run("train-mlp", epochs=3, axis_bug=True)
    assert sound["accuracy"] > 0.9
    assert sound["singly"] == pytest.approx(sound["in_hundreds"], abs=0.01)
    assert buggy["singly"] < 0.2 < 0.8 < buggy["in_hundreds"]


@pytest.mark.parametrize(("id", "count"), [("train-cnn", 25_674), ("train-mlp", 394_634)])
def test_the_networks_fit_colour_images(run, monkeypatch, id, count):
    colour = Samples(torch.randn(11, 3, 32, 32), torch.arange(11) % 10)
    monkeypatch.setattr("bnquiz.kit.data.images", lambda data, device: (colour, colour))
    values = run(id, epochs=1)
    model = values["models"]["BN"] if id == "train-cnn" else values["model"]
    assert sum(parameter.numel() for parameter in model.parameters()) == count


def test_super_resolution_reports_each_arm(run):
    values = run("super-resolution-compare", steps=100)
    assert 25 < values["psnr_bicubic"] < min(values["psnr_plain"], values["psnr_bn"])
    plain, bn, small_gamma = values["memory"].values()
    one_map = 16 * 16 * 12 * 12 * 4 / 1e6  # each of the six BN layers saves its input
    assert bn == small_gamma == pytest.approx(plain + 6 * one_map, rel=0.01)
