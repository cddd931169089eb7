import numpy as np
import pytest

from korcoref.scoring.metrics import count
from korcoref.scoring.significance import bootstrap_interval, holm, paired_test, too_few_units

RIGHT, HALF = (count([{0, 1, 2, 3}], [found])[:3] for found in ({0, 1, 2, 3}, {0, 1}))


def run(*documents, seeds=1):
    return np.array([documents] * seeds)


def test_a_real_lead_is_told_from_none():
    good, poor = run(*[RIGHT] * 19, HALF), run(*[HALF] * 19, RIGHT, seeds=3)
    low, high = bootstrap_interval(good)
    assert 0.9 < low < high <= 1
    assert paired_test(good, poor) == paired_test(poor, good) < 0.001
    assert paired_test(good, good) == 1


@pytest.mark.parametrize(("units", "p"), [(1, 1), (2, 0.5), (3, 0.25), (7, 1 / 64)])
def test_the_test_is_exact_on_small_sets(units, p):
    assert paired_test(run(*[RIGHT] * units), run(*[HALF] * units)) == p


def test_a_lead_on_three_documents_of_four():
    # Of the 16 swaps, 2 give a system all four wins and 8 give it three.
    assert paired_test(run(RIGHT, RIGHT, RIGHT, HALF), run(HALF, HALF, HALF, RIGHT)) == 10 / 16


def test_documents_of_one_source_are_one_unit():
    assert paired_test(run(*[RIGHT] * 30), run(*[HALF] * 30), "abc" * 10) == 0.25
    mixed = run(*[RIGHT] * 15, *[HALF] * 15)
    by_source, by_document = (bootstrap_interval(mixed, s) for s in ("a" * 15 + "b" * 15, None))
    assert by_source[0] < by_document[0] < by_document[1] < by_source[1] == 1
    assert bootstrap_interval(mixed, "a" * 30) is None
    assert bootstrap_interval(run(HALF)) is None


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.005]) == pytest.approx([0.06, 0.03, 0.06, 0.02])
    assert (holm([0.6, 0.7]), holm([])) == ([1, 1], [])


def test_too_few_units():
    assert "no interval" in too_few_units(1)
    assert "cannot go below 0.25" in too_few_units(3)
    assert too_few_units(7) is None
    assert "4 comparisons" in too_few_units(7, comparisons=4)
