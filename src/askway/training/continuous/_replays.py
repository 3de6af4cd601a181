"""Many tapes replayed at once, with the predictor's waypoints as ghosts."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence

from askway.geometry import Floats
from askway.learning import Batch, mirrored
from askway.learning.continuous import ContinuousNetwork, GhostWalk
from askway.training.continuous._tapes import Spot, Tape
from askway.training.navigation import IGNORED, Stride

_MOST_DECISIONS = 30


class Replay:
    """Iterating over it makes the decisions. The right one is the ghost nearest to the teacher's hop, if near."""

    def __init__(
        self,
        network: ContinuousNetwork,
        waypoints: Mapping[Spot, Floats],
        tapes: Sequence[Tape],
        rng: random.Random,
        *,
        mirror: bool = False,
    ) -> None:
        self._network, self._waypoints = network, waypoints
        self._spots = [_decided_at(tape, rng)[:_MOST_DECISIONS] for tape in tapes]
        self.walks = [GhostWalk(is_mirrored=mirror and rng.random() < 0.5) for _ in tapes]
        texts = (rng.choice(tape.texts) for tape in tapes)
        self._texts = [
            mirrored(text) if walk.is_mirrored else text for text, walk in zip(texts, self.walks, strict=True)
        ]
        self.alter_words: Callable[[list[list[int]]], list[list[int]]] = lambda words: words
        self.alter_batch: Callable[[Batch], None] = lambda batch: None

    def __iter__(self) -> Iterator[Stride]:
        navigator = self._network.navigator
        self.memory = navigator.read(self.alter_words(navigator.numbered(self._texts)))
        for step in range(max(map(len, self._spots))):
            going = [number for number, spots in enumerate(self._spots) if step < len(spots)]
            labels = [self._arrive(self.walks[number], self._spots[number][step]) for number in going]
            self.alter_batch(batch := Batch([self.walks[number] for number in going], going, navigator.device))
            yield Stride(
                batch, self._network(self.memory, batch), batch.tensor(labels), batch.tensor([IGNORED] * len(going))
            )

    def _arrive(self, walk: GhostWalk, spot: Spot) -> int:
        pose = spot.look.pose
        self._network.arrive(walk, spot.look, walk.ghost_near(pose.position), self._waypoints[spot])
        if spot.hop is None:
            return 0
        return IGNORED if (ghost := walk.ghost_near(pose.places(spot.hop))) is None else 1 + ghost


def _decided_at(tape: Tape, rng: random.Random) -> Sequence[Spot]:
    """Of a dense tape, the spots that an agent would put on its map, with some shorter gaps and the last."""
    if not tape.is_dense:
        return tape.spots
    kept = [tape.spots[0]]
    for spot in tape.spots[1:]:
        gap_m = math.dist(spot.look.pose.position, kept[-1].look.pose.position)
        if kept[-1].hop is not None and (spot.hop is None or gap_m > rng.choice((1.0, 2.5, 2.5))):
            kept.append(spot)
    return kept
