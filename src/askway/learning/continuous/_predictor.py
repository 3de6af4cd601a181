"""ETPNav's waypoint predictor: a heat map over 120 bearings and 12 ranges, of which the peaks are kept."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from askway.geometry import Floats
from askway.learning.continuous._look import BEARINGS, FLAGS, HEIGHT_STEP_M, RING_ENDS_M, Look, bearing_numbers

HORIZON_S = 3
_RANGES_M = np.arange(1, 13) / 4
_BEARINGS_RAD = np.arange(BEARINGS) * math.tau / BEARINGS
_MOST_WAYPOINTS, _SUPPRESSED, _LEAST_CHANCE = 5, 8, 0.004
_DILATIONS = (1, 2, 4, 8, 16)
_BLUR_RAD, _BLUR_M = math.radians(4), 0.25
_MOTIONS = 5


@dataclass(frozen=True, eq=False)
class Prediction:
    """For each look and bearing.

    Attributes:
        logits: Of a waypoint at each range.
        rises_m: How much higher a waypoint that way would be.
        paces_m: How far the body would go that way in 1, 2 and 3 s.
    """

    logits: Tensor
    rises_m: Tensor
    paces_m: Tensor

    def waypoints(self) -> list[Floats]:
        """For each look, up to five rows of right, ahead, up and chance, by non-maximum suppression."""
        chances = self.logits.detach().flatten(1).softmax(1).view_as(self.logits).cpu().numpy()
        return [_peaks(*each) for each in zip(chances, self.rises_m.detach().cpu().numpy(), strict=True)]

    def pace_m(self, bearing_rad: float) -> Floats:
        """The first look's `paces_m` that way, which never go back."""
        return np.maximum.accumulate(self.paces_m[0, int(bearing_numbers(np.array(bearing_rad)))].numpy().clip(0))

    def waypoint_loss(self, looks: Sequence[int], hops: Floats) -> Tensor:
        """Each hop, of right, ahead and up, is one that a teacher made from that look."""
        bearings_rad, ranges_m = np.arctan2(hops[:, 0], hops[:, 1]), np.hypot(hops[:, 0], hops[:, 1])
        across = np.exp((np.cos(_BEARINGS_RAD - bearings_rad[:, None]) - 1) / _BLUR_RAD**2)
        along = np.exp(-(((_RANGES_M - ranges_m[:, None].clip(max=_RANGES_M[-1])) / _BLUR_M) ** 2) / 2)
        wanted = self.logits.new_tensor(across[:, :, None] * along[:, None]).flatten(1)
        heat = nn.functional.cross_entropy(self.logits[looks].flatten(1), wanted / wanted.sum(1, keepdim=True))
        rises_m = self.rises_m[looks, bearing_numbers(bearings_rad).tolist()]
        return heat + nn.functional.l1_loss(rises_m, rises_m.new_tensor(hops[:, 2]))

    def pace_loss(self, hops: Floats, gone_m: Floats) -> Tensor:
        """For each look, its hop and how far the teacher went along it. The bearings on either side learn it too."""
        near = (bearing_numbers(np.arctan2(hops[:, 0], hops[:, 1]))[:, None] + np.arange(-2, 3)) % BEARINGS
        paces_m = self.paces_m[torch.arange(len(hops))[:, None], torch.as_tensor(near)]
        return (paces_m - paces_m.new_tensor(gone_m)[:, None]).abs().mean()


class WaypointPredictor(nn.Module):
    """Convolutions round the ring of bearings, so what it learns of one direction holds for all."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.rays, self.motion = nn.Linear((FLAGS + 2) * len(RING_ENDS_M), width), nn.Linear(_MOTIONS, width, False)
        self.layers = nn.ModuleList(_RingLayer(width, each) for each in _DILATIONS)
        self.out = nn.Sequential(nn.LayerNorm(width), nn.ReLU(), nn.Linear(width, len(_RANGES_M) + 1 + HORIZON_S))

    def forward(self, looks: Sequence[Look]) -> Prediction:
        like = self.rays.weight
        planes = torch.as_tensor(np.stack([look.planes() for look in looks])).to(like)
        heights = torch.as_tensor(np.stack([look.heights for look in looks])).to(like) * HEIGHT_STEP_M
        rays = self.rays(torch.cat([planes, heights], 1).flatten(1, 2).mT)
        rays = rays + self.motion(like.new_tensor(np.stack([_motion(look) for look in looks])))
        for layer in self.layers:
            rays = layer(rays)
        logits, rises_m, paces_m = self.out(rays).split([len(_RANGES_M), 1, HORIZON_S], 2)
        return Prediction(2 * logits, rises_m[..., 0], (1 + paces_m).cumsum(2))


class _RingLayer(nn.Module):
    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self._dilation = dilation
        self.norm, self.near = nn.LayerNorm(width), nn.Linear(3 * width, width)

    def forward(self, rays: Tensor) -> Tensor:
        own = self.norm(rays).relu()
        return rays + self.near(torch.cat([own.roll(self._dilation, 1), own, own.roll(-self._dilation, 1)], 2))


def _motion(look: Look) -> Floats:
    """For each bearing: how far the last two seconds went along it and across it, and that this is known."""
    if look.behind is None:
        return np.zeros((BEARINGS, _MOTIONS))
    moves, sin, cos = np.diff(look.behind, axis=0, prepend=0).T, np.sin(_BEARINGS_RAD), np.cos(_BEARINGS_RAD)
    along, across = np.column_stack([sin, cos]) @ moves, np.column_stack([cos, -sin]) @ moves
    return np.column_stack([along, 2 * across, np.ones(BEARINGS)])


def _peaks(chances: Floats, rises_m: Floats) -> Floats:
    """Each is the mean of the heat round it, which is finer than a cell."""
    left, found = chances.sum(axis=1), list[tuple[float, ...]]()
    for _ in range(_MOST_WAYPOINTS):
        if left[peak := int(left.argmax())] < _LEAST_CHANCE / _SUPPRESSED and found:
            break
        near = peak + np.arange(-2, 3)
        heat = chances[near % BEARINGS] / chances[near % BEARINGS].sum()
        bearing_rad, along = heat.sum(axis=1) @ near * math.tau / BEARINGS, heat.sum(axis=0)
        along = along * (np.abs(np.arange(len(along)) - along.argmax()) <= 1)
        range_m = along @ _RANGES_M / along.sum()
        suppressed = (peak + np.arange(-_SUPPRESSED, _SUPPRESSED + 1)) % BEARINGS
        offset = range_m * math.sin(bearing_rad), range_m * math.cos(bearing_rad), rises_m[peak]
        found.append((*offset, left[suppressed].sum()))
        left[suppressed] = 0
    return np.array(found)
