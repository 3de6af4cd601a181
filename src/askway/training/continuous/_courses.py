"""Training ETPNav or BEVBert: the waypoint predictor, then pretraining, then choosing among its waypoints."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
import torch
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt
from rich.console import Console
from rich.progress import track
from torch import Tensor, nn

from askway.core import InputError
from askway.geometry import Floats
from askway.learning import Header, Vocabulary
from askway.learning.continuous import CELL, FEATURES, ContinuousConfig, ContinuousNetwork, load_continuous
from askway.training._course import Course, Material, Preset, Recorded, given
from askway.training.continuous._presets import FINE_TUNING, SCHEDULES
from askway.training.continuous._replays import Replay
from askway.training.continuous._tapes import Spot, Tape, recorded_tape
from askway.training.continuous._teacher import taught_tapes
from askway.training.navigation import IGNORED, Masking, imitation_losses, navigator_config

_LOOKS_A_STEP, _LOOKS_AT_ONCE, _MOST_ASSESSED = 48, 256, 200
_FOUND_M, _UNKNOWN_MOTION_SHARE = 0.5, 0.15
_Share = Annotated[float, Field(ge=0, le=1)]


class ContinuousCourse(Course):
    """Settings that are left out are the preset's.

    Args:
        predictor: The share of the steps that goes to the waypoint predictor. It is fixed from then on.
        pretraining: The share of the rest in which words, and BEVBert's cells, are masked.
        routes: How many more routes are walked in each generated house.
    """

    tasks = ("vlnce",)
    task_defaults: ClassVar[Mapping[str, object]] = {"views": 4}
    generated: ClassVar[Mapping[Preset, int]] = {name: each.episodes for name, each in SCHEDULES.items()}
    takes_recordings = True
    kind: ClassVar[Literal["etpnav", "bevbert"]]

    def __init__(
        self,
        steps: PositiveInt | None = None,
        batch: Annotated[int, Field(ge=1, le=4096)] | None = None,
        learning_rate: PositiveFloat | None = None,
        predictor: _Share | None = None,
        pretraining: _Share | None = None,
        routes: Annotated[NonNegativeInt, Field(le=1000)] | None = None,
        mirror: bool = True,
        width: int | None = None,
        cross_layers: int | None = None,
        dropout: float | None = None,
    ) -> None:
        self._chosen = given(steps=steps, batch=batch, learning_rate=learning_rate, routes=routes)
        self._chosen |= given(predictor=predictor, pretraining=pretraining)
        self._size, self._mirror = given(width=width, cross_layers=cross_layers, dropout=dropout), mirror

    def prepare(self, material: Material) -> None:
        usual = (FINE_TUNING if material.start else SCHEDULES)[material.preset]
        self._material, self._schedule = material, usual._replace(**self._chosen)
        self.steps, self.learning_rate = self._schedule.steps, self._schedule.learning_rate
        self._predictor_steps, self._has_chosen = round(self._schedule.predictor * self.steps), False
        # A mistake in the weights or the size should not wait for the slow walks.
        self._network = self._begin()
        self._taught, self._aside = self._tapes(material.taught, "Walking"), self._tapes(material.aside, "Held aside")
        self._taught.sort(key=lambda tape: len(tape.spots))
        self._aside = self._aside[:: 1 + len(self._aside) // _MOST_ASSESSED]
        self._spots = [spot for tape in self._taught for spot in tape.spots if spot.hop is not None]
        if not self._spots or not any(spot.hop is not None for tape in self._aside for spot in tape.spots):
            raise InputError("Too few of these episodes have a route that can be walked. Give more.")
        is_paced = self._network.config.is_paced or any(spot.gone_m is not None for spot in self._spots)
        self._network.config = self._network.config.model_copy(update={"is_paced": is_paced})
        self._network.navigator.learn_words(Vocabulary.of(self._texts(), least=1 if material.preset == "tiny" else 3))
        cells = (CELL,) if self.kind == "bevbert" else ()
        self._masking = Masking(self._network.config.navigator.width, 0, cells, "masked cells")
        self.network = nn.ModuleList([self._network, self._masking])

    def header(self) -> Header:
        config, words = self._network.config.model_dump(), self._network.navigator.vocabulary.words
        return Header(model=self.kind, config=config, vocabulary=words, sight=self._material.sight)

    def saved(self) -> nn.Module:
        return self._network

    def losses(self, step: int, rng: random.Random) -> Mapping[str, Tensor]:
        if step < self._predictor_steps:
            return self._predictor_losses(rng.choices(self._spots, k=_LOOKS_A_STEP), rng)
        self._has_chosen = True
        # A batch takes as long as its longest tape, so it is drawn from tapes of about one length.
        first = rng.randrange(count := len(self._taught))
        tapes = [self._taught[(first + rng.randrange(count // 8 + 1)) % count] for _ in range(self._schedule.batch)]
        replay = Replay(self._network, self._waypoints, tapes, rng, mirror=self._mirror)
        if step - self._predictor_steps >= self._schedule.pretraining * (self.steps - self._predictor_steps):
            return imitation_losses(list(replay))
        strides, masked = self._masking.run(self._network.navigator, replay)
        return imitation_losses(strides) | masked

    def assess(self) -> Mapping[str, float]:
        """The teacher's hops that have a waypoint near them, and its choices that the navigator makes too."""
        waypoints = self._predicted(self._aside)
        misses_m = [
            np.linalg.norm(own[:, :3] - spot.hop, axis=1).min()
            for spot, own in waypoints.items()
            if spot.hop is not None
        ]
        strides = list(Replay(self._network, waypoints, self._aside, random.Random(0))) if self._has_chosen else []
        is_right = [
            chosen == label
            for each in strides
            for chosen, label in zip(each.decision.places.argmax(1).tolist(), each.places.tolist(), strict=True)
            if label != IGNORED
        ]
        return {"waypoints": float(np.mean(np.less(misses_m, _FOUND_M))), "choices": float(np.mean(is_right or [0]))}

    @cached_property
    def _waypoints(self) -> Mapping[Spot, Floats]:
        return self._predicted(self._taught)

    @torch.no_grad()
    def _predicted(self, tapes: Sequence[Tape]) -> dict[Spot, Floats]:
        spots, found = [spot for tape in tapes for spot in tape.spots], []
        for first in range(0, len(spots), _LOOKS_AT_ONCE):
            found += self._network.predictor([each.look for each in spots[first : first + _LOOKS_AT_ONCE]]).waypoints()
        return dict(zip(spots, found, strict=True))

    def _predictor_losses(self, spots: Sequence[Spot], rng: random.Random) -> dict[str, Tensor]:
        """Now and then its own motion is hidden from it, or it would learn only to carry on."""
        looks = [
            replace(each.look, behind=None) if rng.random() < _UNKNOWN_MOTION_SHARE else each.look for each in spots
        ]
        found = self._network.predictor(looks)
        owners, hops = zip(
            *((n, hop) for n, each in enumerate(spots) for hop in (each.hop, each.back) if hop is not None), strict=True
        )
        losses = {"waypoints": found.waypoint_loss(list(owners), np.array(hops))}
        if all(each.gone_m is not None for each in spots):
            losses["pace"] = found.pace_loss(
                np.array([each.hop for each in spots]), np.array([each.gone_m for each in spots])
            )
        return losses

    def _begin(self) -> ContinuousNetwork:
        if (start := self._material.start) is None:
            size = {
                **self._schedule.size,
                "panorama_layers": self._schedule.size["panorama_layers"] * (self.kind == "etpnav"),
            }
            config = navigator_config(kind=self.kind, feature_size=FEATURES, **size | self._size)
            return ContinuousNetwork(ContinuousConfig(navigator=config), Vocabulary.of(()))
        if self._size:
            raise InputError(f"{start} fixes the network's size. Leave out {min(self._size)}, or --weights.")
        return load_continuous(start, self.kind)[0]

    def _tapes(self, episodes: Sequence[Any], doing: str) -> list[Tape]:
        tapes: list[Tape] = []
        scenes = [
            list(each) for _, each in groupby(sorted(episodes, key=lambda each: each.scene), lambda each: each.scene)
        ]
        for own in track(scenes, doing, console=Console(stderr=True), transient=True):
            if isinstance(own[0], Recorded):
                tapes += [recorded_tape(each.recording) for each in own]
                continue
            task, rng = self._material.task, random.Random(f"{self._material.seed} {own[0].scene}")
            more = task.practice(own[0].scene, self._schedule.routes, rng)
            tapes += taught_tapes(task.world(own[0], seed=0), [*own, *more], rng)
        return tapes

    def _texts(self) -> Iterator[str]:
        for tape in self._taught:
            yield from tape.texts
            yield " ".join(
                {
                    word: None
                    for spot in tape.spots
                    for each in (*spot.look.words, *spot.look.mark_words)
                    for word in each
                }
            )


class EtpNavCourse(ContinuousCourse):
    kind = "etpnav"


class BevBertCourse(ContinuousCourse):
    kind = "bevbert"
