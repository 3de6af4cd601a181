"""A teacher's walk as the networks are taught it, and how one is made of a recording."""

from dataclasses import dataclass

import numpy as np

from askway.geometry import Floats
from askway.learning.continuous import HORIZON_S, Look, look_of
from askway.recording import Recording

_HOP_M, _THERE_M = 3.0, 1.2


@dataclass(frozen=True, eq=False)
class Spot:
    """One look, and what the teacher did about it.

    Attributes:
        hop: Where the right way leads next, as right, ahead and up. None at the goal.
        back: The hop to where it came from, which would be right for someone who walks the other way.
        gone_m: How far along `hop` it had gone after each of the next seconds, where time passes.
    """

    look: Look
    hop: Floats | None
    back: Floats | None = None
    gone_m: Floats | None = None


@dataclass(frozen=True, eq=False)
class Tape:
    """Any of `texts` describes the walk. A `dense` one has a spot for each second, not one for each hop."""

    texts: tuple[str, ...]
    spots: tuple[Spot, ...]
    is_dense: bool = False


def recorded_tape(recording: Recording) -> Tape:
    """From its first directions on. Later answers are left out, as these agents never ask."""
    looks, has_pace = list[Look](), recording.details.body.pace is not None
    for _, seen in recording.observations("labels"):
        looks.append(look_of(seen.sight.frames, seen.odometry, [each.pose for each in looks] if has_pace else None))
    track = np.array([look.pose.position for look in looks])
    walked_m = np.cumsum(np.linalg.norm(np.diff(track, axis=0, prepend=track[:1]), axis=1))
    spots = []
    for step, look in enumerate(looks):
        if walked_m[-1] - walked_m[step] < _THERE_M:
            spots.append(Spot(look, None))
            continue
        hop = look.pose.sees([np.interp(walked_m[step] + _HOP_M, walked_m, each) for each in track.T])
        later = look.pose.sees(track[np.arange(step + 1, step + 1 + HORIZON_S).clip(max=len(track) - 1)])
        spots.append(Spot(look, hop, gone_m=later @ hop / (np.linalg.norm(hop) + 1e-6) if has_pace else None))
    return Tape((recording.instruction,), tuple(spots), is_dense=True)
