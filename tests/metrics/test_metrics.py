import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from askway.metrics import cls, dialog_efficiency, localization_accuracy, ndtw, spl

GAPS = arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.floats(0, 30))


@given(GAPS)
def test_ndtw_agrees_with_its_definition(gaps):
    @cache
    def cost(i, j):
        if i < 0 or j < 0:
            return 0 if i == j else math.inf
        return gaps[i, j] + min(cost(i - 1, j), cost(i, j - 1), cost(i - 1, j - 1))

    rows, columns = gaps.shape
    assert ndtw(gaps) == pytest.approx(math.exp(-cost(rows - 1, columns - 1) / (3 * rows)), rel=1e-9)


@given(GAPS)
def test_padding_a_batch_changes_nothing(gaps):
    points = np.arange(1, gaps.shape[1] + 1)
    batch = ndtw(np.stack([gaps] * len(points)), points)
    assert batch.tolist() == pytest.approx([ndtw(gaps[:, :count]) for count in points])


def test_spl():
    assert spl([1, 1, 0, 1, 1], [4, 4, 4, 0, 0], [8, 2, 4, 0, 1]).tolist() == [0.5, 1, 0, 1, 0]


def test_cls():
    assert cls([[0, 2], [2, 0]], 2, 2) == cls([[0]], 0, 0) == 1
    assert cls([[0, 2], [2, 0]], 2, 4) == 0.5


@pytest.mark.parametrize(("counts", "expected"), [((0, 2, 6), 1), ((3, 2, 6), 0.75), ((9, 2, 6), 0), ((0, 2, 2), 0)])
def test_dialog_efficiency(counts, expected):
    assert dialog_efficiency(*counts) == expected


def test_a_localization_radius_includes_its_edge():
    assert localization_accuracy(3.0) == {"acc_0m": 0, "acc_3m": 1, "acc_5m": 1, "acc_10m": 1}
