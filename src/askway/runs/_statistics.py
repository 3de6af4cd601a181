"""Means and 95% intervals that respect houses: episodes in one house rise and fall together.

A metric is the ratio of a sum to a count, so that one with a value for each dialog turn is pooled like any other.
Its variance is the leave-one-house-out jackknife, read against Student's t, which stays sound with as few as ten
houses of unequal size. Rates get the exact binomial interval at the sample size that this variance is worth.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv, stdtrit

from askway.geometry import Floats, Ints
from askway.models import Usage
from askway.tasks import Scores

Interval = tuple[float, float]
_NORMAL_975 = 1.959964


class Scored(NamedTuple):
    """One play of one episode, reduced to what the statistics need."""

    split: str
    id: str
    scene: str
    seed: int
    scores: Scores
    failed: bool = False
    usage: Mapping[str, Usage] | None = None

    @property
    def episode(self) -> tuple[str, str, str]:
        return self.split, self.id, self.scene


@dataclass(frozen=True)
class Sample:
    """One metric over some episodes, with each episode's repeats and turns added up."""

    sums: Floats
    counts: Floats
    houses: Ints
    lowest: float
    highest: float

    @property
    def mean(self) -> float:
        return float(self.sums.sum() / self.counts.sum())


def samples(plays: Iterable[Scored]) -> dict[str, Sample]:
    """Each metric that has any value. Episodes are in sorted order, so two runs of the same ones line up."""
    ordered = sorted(plays, key=lambda play: (play.episode, play.seed))
    episodes = _numbered(play.episode for play in ordered)
    scenes = _numbered(play.scene for play in ordered)
    houses = np.zeros(len(episodes), dtype=np.intp)
    found: dict[str, tuple[list[int], list[float]]] = defaultdict(lambda: ([], []))
    for play in ordered:
        row = episodes[play.episode]
        houses[row] = scenes[play.scene]
        for key, score in play.scores.items():
            values = score if isinstance(score, list) else [score]
            found[key][0].extend([row] * len(values))
            found[key][1].extend(values)
    return {
        key: Sample(
            np.bincount(rows, values, len(episodes)).astype(float),
            np.bincount(rows, minlength=len(episodes)).astype(float),
            houses,
            min(values),
            max(values),
        )
        for key, (rows, values) in found.items()
        if values
    }


def mean_interval(sample: Sample, *, is_rate: bool) -> Interval | None:
    """The 95% interval of the mean; None where fewer than two houses have a value."""
    if (spread := _variance_and_t([sample])) is None:
        return None
    (variance, t), mean = spread, sample.mean
    if is_rate and 0 <= sample.lowest <= sample.highest <= 1:
        constant = sample.lowest == sample.highest or variance < 1e-18
        size = np.count_nonzero(sample.counts) if constant else mean * (1 - mean) / variance
        return _clopper_pearson(mean, float(size) * (_NORMAL_975 / t) ** 2)
    low, high = mean - t * math.sqrt(variance), mean + t * math.sqrt(variance)
    return max(low, 0.0) if sample.lowest >= 0 else low, high


def difference_interval(first: Sample, second: Sample, *, is_rate: bool) -> Interval | None:
    """The 95% interval of the second mean less the first, over the same episodes."""
    if (spread := _variance_and_t([first, second])) is None:
        return None
    difference, reach = second.mean - first.mean, spread[1] * math.sqrt(spread[0])
    bound = 1.0 if is_rate else math.inf
    return max(difference - reach, -bound), min(difference + reach, bound)


def _variance_and_t(sides: Sequence[Sample]) -> tuple[float, float] | None:
    houses = sides[0].houses
    house_count = min(len(np.unique(houses[side.counts > 0])) for side in sides)
    if house_count < 2:
        return None
    # A few houses can agree by luck; they never tell more than independent episodes would.
    variance = max(_jackknife(sides, houses), _jackknife(sides, np.arange(len(houses))))
    return variance, float(stdtrit(house_count - 1, 0.975))


def _jackknife(sides: Sequence[Sample], groups: Ints) -> float:
    """The variance of one side's mean, or of the difference of two, from leaving out each group in turn."""
    used = np.bincount(groups, sum(side.counts for side in sides)) > 0
    means = [
        (side.sums.sum() - np.bincount(groups, side.sums)[used])
        / (side.counts.sum() - np.bincount(groups, side.counts)[used])
        for side in sides
    ]
    estimates = means[0] if len(means) == 1 else means[1] - means[0]
    return float((len(estimates) - 1) * estimates.var())


def _clopper_pearson(rate: float, size: float) -> Interval:
    hits, misses = rate * size, (1 - rate) * size
    low = float(betaincinv(hits, misses + 1, 0.025)) if hits > 0 else 0.0
    high = float(betaincinv(hits + 1, misses, 0.975)) if misses > 0 else 1.0
    return min(rate, low), max(rate, high)


def _numbered(names: Iterable[Hashable]) -> dict[Hashable, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}
