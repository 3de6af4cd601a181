"""How fast a robot can move, as far as the limits of its joints tell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from askway.formats._urdf_links import Link
from askway.geometry import Floats

_ALIGNED, _ACROSS = 0.95, 0.2
_OFF_FLOOR_M, _SMALLEST_M = 0.03, 0.01
_TURNING = ("continuous", "revolute")


class Drive(NamedTuple):
    max_speed_m_s: float | None = None
    max_turn_rad_s: float | None = None
    holonomic: bool | None = None


@dataclass(frozen=True, slots=True)
class _Wheel:
    """`swivel` is the link that turns it about the vertical, as steering or as a caster."""

    link: Link
    middle: Floats
    radius_m: float
    swivel: Link | None

    def is_called(self, pattern: str) -> bool:
        links = filter(None, (self.link, self.swivel))
        return any(re.search(pattern, f"{link.name} {link.joint_name}", re.IGNORECASE) for link in links)


def drive_of(links: Sequence[Link], base: Link) -> Drive:
    """Joints that move the base itself count before wheels."""
    return _from_base_joints(base.lineage()) or _from_wheels(list(_wheels(links)))


def _from_base_joints(chain: Sequence[Link]) -> Drive | None:
    slides = [link for link in chain if link.joint == "prismatic" and abs(link.axis[2]) < _ACROSS]
    upright = [link for link in chain if abs(link.axis[2]) > _ALIGNED]
    planes = [link for link in upright if link.joint == "planar"]
    if not (slides or planes):
        return None
    return Drive(
        _least(link.max_velocity for link in (*slides, *planes)),
        _least(link.max_velocity for link in upright if link.joint in _TURNING),
        bool(planes) or not _are_parallel(slides),
    )


def _wheels(links: Sequence[Link]) -> Iterator[_Wheel]:
    """What spins about a level axis and touches the floor. The rollers on a wheel are part of it."""
    floor_m, rollers = _lowest_m(np.concatenate([link.balls for link in links])), set()
    for link in links:
        is_named = "wheel" in f"{link.name} {link.joint_name}".lower()
        spins = link.joint == "continuous" or (link.joint == "revolute" and is_named)
        if not spins or abs(link.axis[2]) > _ACROSS or link in rollers:
            continue
        balls = np.concatenate([part.balls for part in link.family()])
        hub = link.frame[:3, 3]
        if not len(balls) or _lowest_m(balls) > floor_m + _OFF_FLOOR_M or hub[2] - _lowest_m(balls) < _SMALLEST_M:
            continue
        rollers.update(link.family())
        along = (balls[:, :3] - hub) @ link.axis
        middle = hub + link.axis * (along.min() + along.max()) / 2
        swivels = (each for each in link.lineage() if each.joint in _TURNING and abs(each.axis[2]) > _ALIGNED)
        yield _Wheel(link, middle, hub[2] - _lowest_m(balls), next(swivels, None))


def _from_wheels(wheels: Sequence[_Wheel]) -> Drive:
    wheels = [wheel for wheel in wheels if not wheel.is_called("cast[eo]r")] or wheels
    if len(wheels) < 2:
        return Drive()
    fixed = [wheel for wheel in wheels if wheel.swivel is None]
    steered = [wheel for wheel in wheels if wheel.swivel and (wheel.swivel.joint == "revolute" or not fixed)]
    speed = _least(each.link.max_velocity * each.radius_m for each in (*fixed, *steered) if each.link.max_velocity)
    if fixed and steered:
        return Drive(speed, None, False)  # A car cannot turn on the spot.
    x, y, _ = np.transpose([wheel.middle for wheel in fixed or steered])
    if steered or not _are_parallel([wheel.link for wheel in fixed]):
        holonomic, lever_m = True, np.hypot(x - x.mean(), y - y.mean()).max()
    elif len(fixed) >= 4 and all(map(_has_rollers, fixed)):
        holonomic, lever_m = True, (np.ptp(x) + np.ptp(y)) / 2
    else:
        holonomic, lever_m = False, np.ptp([wheel.middle @ fixed[0].link.axis for wheel in fixed]) / 2
    turn = round(float(speed / lever_m), 6) if speed and lever_m > _SMALLEST_M else None
    return Drive(speed, turn, holonomic)


def _has_rollers(wheel: _Wheel) -> bool:
    return wheel.is_called("mecanum|omni") or any(part.joint == "continuous" for part in wheel.link.family()[1:])


def _are_parallel(links: Sequence[Link]) -> bool:
    return all(abs(link.axis @ links[0].axis) > _ALIGNED for link in links)


def _lowest_m(balls: Floats) -> float:
    return float((balls[:, 2] - balls[:, 3]).min())


def _least(limits: Iterable[float | None]) -> float | None:
    return min((round(float(limit), 6) for limit in limits if limit), default=None)
