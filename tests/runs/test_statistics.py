import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from askway.runs._statistics import Scored, difference_interval, mean_interval, samples

HOUSE_SIZES = [3, 5, 8, 12, 15, 20, 25, 30, 40, 60]


def sample(houses):
    plays = [
        Scored("split", f"{house}-{number}", str(house), 0, {"x": value})
        for house, values in enumerate(houses)
        for number, value in enumerate(values)
    ]
    return samples(plays)["x"]


def test_equal_houses_give_students_interval_of_the_house_means():
    random = np.random.default_rng(0)
    houses = 50 + random.normal(size=(10, 1)) * 3 + random.normal(size=(10, 6))
    expected = stats.ttest_1samp(houses.mean(axis=1), 0).confidence_interval()
    assert mean_interval(sample(houses.tolist()), is_rate=False) == pytest.approx(expected)


@pytest.mark.parametrize("true_rate", [0.5, 0.93])
def test_intervals_cover_the_true_rate_with_ten_unequal_houses(true_rate):
    random, covered = np.random.default_rng(1), 0
    for _ in range(400):
        rates = random.beta(6 * true_rate, 6 * (1 - true_rate), size=10)
        houses = [(random.random(size) < rate) * 1.0 for size, rate in zip(HOUSE_SIZES, rates, strict=True)]
        low, high = mean_interval(sample(houses), is_rate=True)
        covered += low <= true_rate <= high
    assert 0.92 <= covered / 400 <= 0.99


def test_values_for_each_turn_are_pooled_over_turns():
    pooled = sample([[[1.0, 1.0, 1.0], []], [[5.0]], [[]]])
    assert pooled.mean == 2
    assert mean_interval(pooled, is_rate=False)[0] == 0


def test_one_house_has_no_interval():
    assert mean_interval(sample([[0.0, 1.0, 1.0]]), is_rate=True) is None
    assert mean_interval(sample([[[1.0], [2.0]], [[]]]), is_rate=False) is None


def test_a_perfect_score_is_not_certain():
    low, high = mean_interval(sample([[1.0] * 5] * 10), is_rate=True)
    assert 0.85 < low < 0.95
    assert high == 1


@given(st.lists(st.lists(st.floats(0, 1), min_size=1, max_size=5), min_size=2, max_size=6))
def test_a_rates_interval_holds_its_mean_and_stays_in_bounds(houses):
    rates = sample(houses)
    low, high = mean_interval(rates, is_rate=True)
    assert 0 <= low <= rates.mean <= high <= 1


def test_pairing_finds_a_small_steady_gain_among_very_different_houses():
    random = np.random.default_rng(2)
    before = random.normal(size=(10, 1)) * 10 + random.normal(size=(10, 8))
    after = before + 0.5 + random.normal(size=(10, 8)) * 0.2
    low, high = difference_interval(sample(before.tolist()), sample(after.tolist()), is_rate=False)
    assert 0.3 < low < 0.5 < high < 0.7
