"""The library of motions: for each activity, a few ways of doing it."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from askway.geometry import Floats
from askway.worlds.town.bodies._posing import PITCH, ROLL, YAW, Loop
from askway.worlds.town.bodies._skeleton import ARMS, CHEST, FEET, FOREARMS, HANDS, HEAD, HEEL_Y, SIDES, TOE_Y, Frame
from askway.worlds.town.bodies._skinning import Clip

LEFT, RIGHT = 0, 1
SEATED_HIP_Y, SEATED_HIP_M = -0.06, 0.08
"""How far the hip joints are ahead of the middle of a seat, and above it."""
_ON_GROUND = 0.58  # The share of a stride for which a foot is down.


def _walk(frame: Frame, *, stride: float, swing: float, elbows: float) -> Clip:
    loop, leg_m = Loop(frame), frame.hip_z - frame.ankle_z
    stride_m = stride * frame.vigour * leg_m
    steps = [_step((loop.phases + side / 2) % 1, stride_m, frame.ankle_z) for side in (LEFT, RIGHT)]
    # The hips are as high as the legs reach at each footfall, and rise smoothly in between.
    reached = np.minimum(*(z + np.sqrt((0.997 * leg_m) ** 2 - y**2) for y, z, _ in steps))
    top = loop.pelvis[0, 2] - 0.003
    loop.pelvis[:, 2] = np.minimum(reached, top - (top - reached.min()) * (1 + loop.wave(2, -0.25)) / 2)
    loop.pelvis[:, 0] = -0.012 * loop.wave(1)
    for side, sign in enumerate(SIDES):
        loop.leg(side, *steps[side], out=-0.012)
        forward = sign * loop.wave(1, -0.23) * (0.2 if frame.is_laden and side == LEFT else 1.0)
        loop.arm(side, swing * frame.vigour * forward - 0.06, elbows + 0.5 * swing * (1 + forward))
    twist = 0.25 * swing * loop.wave(1, -0.25)
    loop.angles[:, CHEST, PITCH] -= 0.04
    loop.angles[:, CHEST, YAW], loop.angles[:, HEAD, YAW] = twist, -twist
    return loop.clip(stride_m)


def _step(phases: Floats, stride_m: float, ankle_z: float) -> tuple[Floats, Floats, Floats]:
    """An ankle's y and z and the foot's pitch. What touches the ground goes back exactly as the body goes on."""
    down = np.append(np.minimum(phases, _ON_GROUND), 0.0)
    pitch = 0.3 * (1 - down / 0.1).clip(0) - 0.85 * ((down - 0.3) / (_ON_GROUND - 0.3)).clip(0) ** 2
    pivot = np.where(pitch > 0, HEEL_Y, TOE_Y)
    y = stride_m * (0.235 - down) + pivot * (1 - np.cos(pitch)) - ankle_z * np.sin(pitch)
    z = ankle_z * np.cos(pitch) - pivot * np.sin(pitch)
    # In the air it eases from where it left the ground to where it lands, which is the value added at the end.
    flown = ((phases - _ON_GROUND) / (1 - _ON_GROUND)).clip(0)
    eased = flown**2 * (3 - 2 * flown)
    y, z, pitch = (values[:-1] + (values[-1] - values[:-1]) * eased for values in (y, z, pitch))
    lag = 0.5 * stride_m * (1 - _ON_GROUND) * flown * (1 - flown) * (1 - 2 * flown)
    return y - lag, z + 0.035 * np.sin(np.pi * flown), pitch


def _standing(frame: Frame, sway_m: float = 0.012) -> Loop:
    loop = Loop(frame)
    loop.pelvis[:, 0] = sway_m * loop.wave(1)
    loop.angles[:, CHEST, ROLL] = -1.5 * loop.pelvis[:, 0]
    loop.angles[:, CHEST, PITCH] += 0.01 * loop.wave(2)
    for side, sign in enumerate(SIDES):
        loop.leg(side, 0.02 * sign, frame.ankle_z, out=0.015)
        loop.angles[:, FEET[side], YAW] = -0.14 * sign
    return loop


def _free_hands(frame: Frame) -> tuple[int, ...]:
    return (RIGHT,) if frame.is_laden else (LEFT, RIGHT)


def _look_about(frame: Frame) -> Clip:
    loop = _standing(frame)
    loop.angles[:, HEAD, YAW] = loop.keyed(0, 0, 0.55, 0.55, 0, -0.45, -0.45, 0)
    return loop.clip(11.0)


def _clasp_hands(frame: Frame, *, behind: bool) -> Clip:
    loop = _standing(frame, 0.016)
    for side in _free_hands(frame):
        loop.arm(side, *((-0.5, 0.75, 1.25) if behind else (0.25, 0.85, 0.95)), out=-0.04)
    loop.angles[:, HEAD, YAW] = 0.2 * loop.wave(1, 0.3)
    return loop.clip(8.0)


def _talk(frame: Frame, *, hands: tuple[int, ...], reach: float) -> Clip:
    loop, reach = _standing(frame), reach * frame.vigour
    for side in set(hands) & set(_free_hands(frame)):
        beat = loop.keyed(*np.roll([0.2, 1, 0.3, 0.8, -0.6, -1, 0.5, -0.2], 3 * side))
        loop.arm(side, 0.15 + 0.3 * reach * beat, 1.35 + reach * beat, 0.25 + 0.6 * reach * loop.wave(2, side / 3))
        loop.angles[:, HANDS[side], YAW] = -SIDES[side] * (0.6 + 0.4 * beat)
    loop.angles[:, HEAD, PITCH] += 0.05 * loop.wave(4)
    loop.angles[:, HEAD, YAW], loop.angles[:, HEAD, ROLL] = 0.1 * loop.wave(1), 0.04 * loop.wave(2, 0.2)
    return loop.clip(4.5)


def _point(frame: Frame, *, side: int, raised: float, jab: float) -> Clip:
    loop, side = _standing(frame, 0.005), side if side in _free_hands(frame) else RIGHT
    bent = 0.06 + jab * (1 + loop.wave(2))
    loop.arm(side, np.pi / 2 + raised - bent / 2, bent, out=-frame.splay)
    loop.angles[:, FOREARMS[side], ROLL] = 0
    loop.angles[:, ARMS[side], YAW] = 0.04 * SIDES[side]
    return loop.clip(3.0)


def _sit(frame: Frame, *, lean: float, feet_m: tuple[float, float], hands_in: float) -> Clip:
    loop, thigh, shin = Loop(frame), frame.hip_z - frame.knee_z, frame.knee_z - frame.ankle_z
    loop.pelvis[:] = 0.0, SEATED_HIP_Y, frame.seat_z + SEATED_HIP_M
    loop.angles[:, CHEST, PITCH] += 0.01 * loop.wave(2) - lean
    loop.angles[:, HEAD, PITCH] += 0.6 * lean
    loop.angles[:, HEAD, YAW] = loop.keyed(0, 0.4, 0.4, 0, 0, -0.3)
    for side in (LEFT, RIGHT):
        # Short legs dangle, as the thighs cannot sink through the seat.
        ankle_z = max(frame.ankle_z, loop.pelvis[0, 2] - 0.05 - np.sqrt(shin**2 - feet_m[side] ** 2))
        loop.leg(side, SEATED_HIP_Y + thigh + feet_m[side], ankle_z, out=0.01)
        if side in _free_hands(frame):
            loop.arm(side, 0.2 + 0.6 * lean, 0.85 + 1.5 * lean + 0.25 * frame.stoop, hands_in)
            loop.angles[:, HANDS[side], YAW] = SIDES[side] * 1.1
        else:
            loop.arm(side, 0.25 + lean, 1.5, 0.1)
            loop.angles[:, HANDS[side], PITCH] = -1.75
    return loop.clip(12.0)


LIBRARY: Mapping[str, tuple[Callable[[Frame], Clip], ...]] = {
    "idling": (_look_about, partial(_clasp_hands, behind=False), partial(_clasp_hands, behind=True)),
    "walking": (
        partial(_walk, stride=1.6, swing=0.3, elbows=0.15),
        partial(_walk, stride=1.48, swing=0.18, elbows=0.15),
        partial(_walk, stride=1.7, swing=0.4, elbows=0.4),
    ),
    "talking": (
        partial(_talk, hands=(RIGHT,), reach=0.35),
        partial(_talk, hands=(LEFT, RIGHT), reach=0.4),
        partial(_talk, hands=(LEFT, RIGHT), reach=0.18),
    ),
    "pointing": (
        partial(_point, side=RIGHT, raised=0.03, jab=0.02),
        partial(_point, side=RIGHT, raised=0.12, jab=0.15),
        partial(_point, side=LEFT, raised=0.05, jab=0.05),
    ),
    "sitting": (
        partial(_sit, lean=0.0, feet_m=(0.0, 0.03), hands_in=0.4),
        partial(_sit, lean=0.22, feet_m=(-0.05, -0.05), hands_in=0.65),
        partial(_sit, lean=-0.1, feet_m=(0.14, 0.08), hands_in=0.55),
    ),
}
"""For each of `MOTIONS`, its variants."""
