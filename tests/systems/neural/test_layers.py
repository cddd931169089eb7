import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from korcoref.encoders.windows import plan_windows
from korcoref.systems.neural.layers.antecedents import (
    Pairs,
    PairScorer,
    ScorerSettings,
    marginal_loss,
)
from korcoref.systems.neural.layers.basic import Dropout
from korcoref.systems.neural.layers.gru import Gru
from korcoref.systems.neural.layers.sru import LinearRecurrence, Sru
from korcoref.systems.neural.span_ranker.spans import SpanVectors, prune_spans


@pytest.mark.parametrize("length", [1, 2, 7, 33])
def test_the_scan_is_the_recurrence_and_has_its_gradient(length):
    decay, drive = (torch.rand(length, 3, dtype=torch.float64, requires_grad=True) for _ in "ab")
    state, expected = torch.zeros(3), []
    for step in range(length):
        expected.append(state := decay[step] * state + drive[step])
    assert torch.allclose(LinearRecurrence.apply(decay, drive), torch.stack(expected))
    assert torch.autograd.gradcheck(LinearRecurrence.apply, (decay, drive))


def test_six_sru_layers_keep_the_size_of_the_signal():
    torch.manual_seed(0)
    stack = torch.nn.Sequential(Sru(200, 48, True), *(Sru(96, 48, True) for _ in range(5)))
    assert 0.6 < stack(torch.randn(300, 200)).std().item() < 1.5


def test_each_half_of_an_sru_looks_one_way():
    sru, sequence = Sru(4, 3), torch.randn(5, 4)
    changed = sequence.clone()
    changed[2] += 1
    moved = (sru(changed) - sru(sequence)).abs().view(5, 2, 3).sum(2) > 0
    assert moved.T.tolist() == [[False, False, True, True, True], [True, True, True, False, False]]


@pytest.mark.parametrize("length", [1, 9])
def test_the_quick_gru_is_torchs(length):
    layer, sequence = Gru(4, 3).double(), torch.randn(length, 4).double().requires_grad_()
    outputs = layer(sequence), torch.nn.GRU.forward(layer, sequence)[0]
    assert torch.allclose(*outputs)
    pull = torch.randn_like(outputs[0])
    gradients = (torch.autograd.grad(x, [sequence, *layer.parameters()], pull) for x in outputs)
    assert all(torch.allclose(ours, theirs) for ours, theirs in zip(*gradients, strict=True))


def test_dropout_has_its_rate_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.3)(torch.ones(301, 333))
    assert float((dropped == 0).float().mean()) == pytest.approx(0.3, abs=0.01)
    assert float(dropped.mean()) == pytest.approx(1, abs=0.02)


@given(st.integers(0, 3000), st.integers(6, 510), st.integers(1, 64))
def test_windows_cover_every_position_once(length, size, overlap):
    windows = plan_windows(length, size, min(overlap, size // 2))
    assert [p for w in windows for p in range(w.keep_start, w.keep_end)] == list(range(length))
    assert all(w.start <= w.keep_start <= w.keep_end <= w.end <= w.start + size for w in windows)


def test_pruning_keeps_nested_spans_and_drops_crossing_ones():
    spans = np.array([[0, 2], [1, 1], [1, 3], [2, 4], [3, 4], [5, 5]])
    assert prune_spans(spans, torch.tensor([9.0, 5, 8, 7, 6, 1]), 3) == [0, 1, 4]


def test_the_quick_mention_score_is_the_plain_one():
    layer = SpanVectors(4, 3, ScorerSettings(size=5, layers=2, feature_size=2), 0.0)
    spans, states, words = np.array([[0, 0], [0, 2], [3, 4]]), torch.randn(5, 4), torch.randn(5, 3)
    vectors = layer(spans, states, words)
    plain = layer.mention_head(layer.first_layer(vectors))[:, 0]
    assert torch.allclose(layer.mention_scores(spans, states, words), plain, atol=1e-5)
    attended = layer.attention(states)[:3, 0].softmax(0) @ words[:3]
    assert torch.allclose(vectors[1, 8:11], attended, atol=1e-5)


@pytest.mark.parametrize("count", [1, 5, 90])
def test_pairs_score_the_same_in_prediction_and_training(count):
    scorer = PairScorer(4, [3, 5], ScorerSettings(size=6, layers=2, feature_size=2), 0.0)
    pairs = Pairs.nearest(count, 50)
    arguments = torch.randn(count, 4), pairs, [pairs.mentions % 3, pairs.antecedents % 5]
    with torch.no_grad():
        predicted = scorer(*arguments)
    torch.testing.assert_close(predicted, scorer(*arguments).detach())


def test_any_earlier_mention_is_a_right_answer():
    pairs = Pairs.nearest(4, 3)
    scores = pairs.spread(torch.zeros(len(pairs.mentions)), torch.zeros(4, 4))
    # Right answers of possible ones: the dummy of 1, one of 2, the dummy of 3, and two of 4.
    assert float(marginal_loss(scores, [0, 0, -1, 0])) == pytest.approx(np.log(1 * 2 * 3 * 2))


def test_coarse_pruning_takes_the_best_earlier_spans():
    pairs = Pairs.best(torch.tensor([[9.0, 9, 9], [1, 9, 9], [5, 1, 9]]), 1)
    assert (pairs.mentions.tolist(), pairs.antecedents.tolist()) == ([1, 2], [0, 0])
