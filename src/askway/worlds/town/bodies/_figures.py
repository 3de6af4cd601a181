"""The bodies of all of a town's residents, as instances that a renderer draws."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import numpy as np

from askway.core import InputError
from askway.geometry import Floats, Pose
from askway.render import Renderer
from askway.scenes import Instance, placement
from askway.worlds._dice import Dice
from askway.worlds.town._moment import MOTIONS, Moment, Resident
from askway.worlds.town.bodies._avatars import FittedAvatar
from askway.worlds.town.bodies._figure import make_figure
from askway.worlds.town.bodies._skinning import F32, bend, blend

_HIDDEN = placement(Pose(z=-1000.0))
_MAX_AVATAR_VERTICES = 4_000_000
_BLEND_S, _SITTING_BLEND_S = 0.5, 0.9


class Figures:
    """A body for each resident. The same residents and seed give the same bodies.

    Args:
        avatars: Skinned glTF files, which the residents wear in turn in place of the built-in bodies.

    Attributes:
        instances: One for each resident, to be put in a scene in this order. They start far below the ground.
    """

    def __init__(self, residents: Sequence[Resident], *, seed: int, avatars: Sequence[Path] = ()) -> None:
        fitted = {file: FittedAvatar(file) for file in dict.fromkeys(avatars)}
        worn = cycle([fitted[file] for file in avatars] or [None])
        self._figures = [
            make_figure(resident, Dice("body", seed, number), next(worn)) for number, resident in enumerate(residents)
        ]
        if avatars and (count := sum(len(each.skin.vertices) for each in self._figures)) > _MAX_AVATAR_VERTICES:
            raise InputError(
                f"The avatars of {len(residents):,} people have {count:,} vertices in all, and the limit is "
                f"{_MAX_AVATAR_VERTICES:,}. Simplify them, or have fewer people."
            )
        # Without these, everyone would breathe and step in time.
        self._head_starts = [Dice("phase", seed, number).uniform(0, 1) for number in range(len(residents))]
        self.instances = tuple(
            Instance(each.model, _HIDDEN, "person", each.traits, solid=False) for each in self._figures
        )

    def show(
        self,
        renderer: Renderer,
        first: int,
        moment: Moment,
        ground_m: Floats,
        *,
        near: tuple[float, float],
        within_m: float,
    ) -> None:
        """Pose and place all who are out and within range, and hide the others. Earlier calls make no difference.

        Args:
            first: The index of the first of `instances` in the renderer's scene.
            ground_m: The height of the ground under each resident.
        """
        if not len(moment.people) == len(ground_m) == len(self._figures):
            raise ValueError(
                f"{len(self._figures)} figures cannot show {len(moment.people)} people on {len(ground_m)} heights"
            )
        is_shown = moment.is_out & (np.hypot(*(moment.people[:, :2] - near).T) <= within_m)
        for number in np.flatnonzero(~is_shown).tolist():
            renderer.move(first + number, _HIDDEN)
        for number in np.flatnonzero(is_shown).tolist():
            figure, (x, y, heading) = self._figures[number], moment.people[number].tolist()
            vertices, normals, lowest = bend(figure.skin, self._pose(number, moment))
            # Halfway between two motions, the legs may reach lower than in either.
            z = float(ground_m[number]) - min(lowest, 0.0) * figure.scale
            renderer.reshape(first + number, vertices, normals)
            renderer.move(first + number, placement(Pose(x, y, z, heading), figure.scale))

    def _pose(self, number: int, moment: Moment) -> F32:
        figure, now, before = (
            self._figures[number],
            MOTIONS[moment.motions[number]],
            MOTIONS[moment.last_motions[number]],
        )
        blend_s = _SITTING_BLEND_S if "sitting" in (now, before) else _BLEND_S
        passed = min(max(float(moment.motion_s[number]) / blend_s, 0.0), 1.0)
        share, layers = passed**2 * (3 - 2 * passed), []
        for motion, weight in ((now, share), (before, 1 - share)):
            if weight:
                clip = figure.clip_of(motion)
                progress = float(moment.walked_m[number]) / figure.scale if motion == "walking" else moment.clock_s
                layers.append((clip, progress / clip.period + self._head_starts[number], weight))
        return blend(layers, len(figure.skin.parents))
