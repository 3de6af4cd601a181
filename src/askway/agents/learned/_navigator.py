"""Playing with a trained network, from observations alone."""

from pathlib import Path

import torch

from askway.agents.scout import Plan
from askway.core import GoTo, InputError, Observation, Stop
from askway.learning import (
    Batch,
    BestStop,
    Memory,
    Walk,
    check_sight,
    load_navigator,
    panorama_of,
    text_for,
    weights_file,
)


class LearnedNavigator:
    """Each answer begins a new walk from where it was given, as a segment does in training."""

    def __init__(self, weights: Path | None, model: str, *, asks_by_head: bool = False) -> None:
        """With `asks_by_head`, its confidence is the decision head's that no question is needed."""
        self._file, self._asks_by_head = weights_file(weights, model), asks_by_head
        self._network, self._header = load_navigator(self._file, model)
        self.provenance = self._header.provenance
        if asks_by_head and not self._network.config.asks:
            raise InputError(
                f"{self._file} has no decision head. Add one: askway train ask --weights {weights} --out DIR"
            )

    def check(self, observation: Observation) -> None:
        name = self._header.model
        if observation.place is None:
            raise InputError(f"{name} walks a graph of viewpoints. Use the task r2r, reverie, ndh or dialnav.")
        check_sight(observation.sight, self._network.config.feature_size, self._header, self._file)

    def reset(self, *, seed: int) -> None:
        self._turns: int | None = None

    @torch.inference_mode()
    def plan(self, observation: Observation) -> Plan:
        if len(observation.dialog) != self._turns:
            self._turns, self._walk, self._best, self._text = len(observation.dialog), Walk(), BestStop(), ""
            self._memory: Memory | None = None
            self._is_returning = False
        walk, network = self._walk, self._network
        if self._is_returning:
            return Plan(Stop(self._best.name), 0.0)
        if (text := text_for(observation.instruction, observation.dialog)) != self._text or self._memory is None:
            self._text, self._memory = text, network.read(network.numbered([text]), self._memory)
        heading_rad = observation.odometry.heading
        panorama = panorama_of(observation.sight, observation.ways, heading_rad, network.vocabulary)
        walk.arrive(observation.place, heading_rad, panorama, [way.place for way in observation.ways])
        decision = network(self._memory, batch := Batch([walk], [0], network.device))
        chances = decision.places[0].softmax(0).numpy()
        self._best.consider(walk, chances, decision.objects[0].numpy())
        choice = int(chances.argmax())
        # Going back to the best place takes a decision, and so does stopping there.
        is_last = len(walk.trail) >= network.config.max_decisions or observation.decisions_left <= 2
        confidence = float((-network.ask_logits(decision, batch)).sigmoid() if self._asks_by_head else chances[choice])
        if choice and not is_last:
            return Plan(GoTo(str(walk.keys[choice - 1])), confidence)
        confidence = 0.0 if choice else confidence
        if self._best.place == walk.here:
            return Plan(Stop(self._best.name), confidence)
        if observation.decisions_left <= 1:
            return Plan(Stop(), confidence)
        self._is_returning = True
        return Plan(GoTo(str(walk.keys[self._best.place])), confidence)
