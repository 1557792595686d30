from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudge.lab.equilibrium import solve


@pytest.mark.parametrize(
    ("gains", "rows", "columns", "value"),
    [
        ([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5]], [1 / 3] * 3, [1 / 3] * 3, 0.5),  # rock, paper, scissors
        ([[-2, 3], [3, -4]], [7 / 12, 5 / 12], [7 / 12, 5 / 12], 1 / 12),  # odds and evens
        ([[4, 1, -3], [3, 2, 5], [0, 1, 6]], [0, 1, 0], [0, 1, 0], 2),  # a saddle point
        ([[1, 0, 0], [0, 2, 0], [0, 0, 3]], [6 / 11, 3 / 11, 2 / 11], [6 / 11, 3 / 11, 2 / 11], 6 / 11),
        ([[0.2], [0.7], [0.4]], [0, 1, 0], [1], 0.7),  # no opponent
    ],
)
def test_games_of_known_value(gains, rows, columns, value):
    solved = solve(gains)
    assert solved.value == pytest.approx(value, abs=1e-4)
    assert solved.rows == pytest.approx(rows, abs=2e-3)
    assert solved.columns == pytest.approx(columns, abs=2e-3)


def value_by_kernels(gains):
    """Some square part of the table holds a best mix, which makes its columns all pay alike."""
    gains, best = np.array(gains) + 1, 0
    for size in range(1, min(gains.shape) + 1):
        for rows in combinations(range(gains.shape[0]), size):
            for columns in combinations(range(gains.shape[1]), size):
                kernel = gains[np.ix_(rows, columns)]
                if abs(np.linalg.det(kernel)) > 1e-12:
                    weights = np.linalg.solve(kernel.T, np.ones(size))
                    if weights.min() >= -1e-12:
                        best = max(best, (weights @ gains[list(rows)]).min() / weights.sum())
    return best - 1


def tables(columns):
    shares = st.integers(0, 20).map(lambda wins: wins / 20)
    return st.lists(st.lists(shares, min_size=columns, max_size=columns), min_size=1, max_size=5)


@given(st.integers(1, 5).flatmap(tables))
def test_each_mix_secures_the_value_that_linear_algebra_finds(gains):
    solved, value = solve(gains), value_by_kernels(gains)
    assert solved.value == pytest.approx(value, abs=3e-4)
    assert (np.array(solved.rows) @ gains).min() == pytest.approx(value, abs=3e-4)
    assert (gains @ np.array(solved.columns)).max() == pytest.approx(value, abs=3e-4)
