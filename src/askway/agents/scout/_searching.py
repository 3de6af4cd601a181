"""Looking for something with no directions to it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from askway.core import Label
from askway.geometry import Floats
from askway.language import ROOM_OF, Errand, Mention, mentions_in
from askway.mapping import PlaceMap

_FOUND = 0.55
_ROOM_WEIGHT = 1.0
_CLUE_WEIGHT = 0.5
_LEVEL_WEIGHT = 0.7
_LURE_M = 12.0
_NOVELTY = 2.5
_CLIMB_LURE = 2.0
_STOREY_M = 2.0


class Searching:
    """Explores towards whatever looks like the goal, and settles for the best match when it runs out of moves."""

    def __init__(self, errand: Errand, places: PlaceMap) -> None:
        self._errand, self._places = errand, places
        usual_room = errand.target and ROOM_OF.get(errand.target.name)
        self._room = errand.room or (Mention(usual_room) if usual_room else None)

    def add_clues(self, goal: Sequence[Mention]) -> None:
        """Take in what the goal is said to look like."""
        errand = self._errand
        room = next((each for each in goal if each.is_room), errand.room)
        clues = dict.fromkeys(errand.clues + tuple(each for each in goal if not each.is_room and each != errand.target))
        self._errand, self._room = replace(errand, room=room, clues=tuple(clues)), room or self._room

    def next_place(self, *, trips_left: int, must_name: bool) -> int:
        """Where to go, which is the present place if the search is over."""
        places = self._places
        walk_m = places.graph.distances[places.here]
        match = self._match(must_name)
        # The last move is kept for walking back to the best match.
        if match.max() >= _FOUND or trips_left <= 1 or places.visited.all():
            return int(np.argmax(np.where(places.visited, match - 1e-4 * walk_m, -np.inf)))
        return int(np.argmax(np.where(places.visited, -np.inf, self._lure_m() - walk_m)))

    def object_among(self, in_sight: Sequence[Label]) -> str | None:
        """The key of the object in sight that is most like the target."""
        labels = [label for label in in_sight if label.key]
        likeness = [(self._likeness(label.name, label.traits), -(label.distance_m or 0.0)) for label in labels]
        return labels[likeness.index(max(likeness))].key if labels else None

    def _match(self, must_name: bool) -> Floats:
        """From 0 to 1, how well each place fits all that was said."""
        places, errand = self._places, self._errand
        parts = [(_CLUE_WEIGHT / len(errand.clues), places.presence(clue)) for clue in errand.clues]
        if errand.target is not None:
            parts.append((1.0, self._nameable() if must_name else places.presence(errand.target)))
        if self._room is not None:
            parts.append((_ROOM_WEIGHT if errand.room else _ROOM_WEIGHT / 4, places.presence(self._room)))
        if errand.level:
            heights_m = errand.level * places.graph.positions[:, 2]
            has_climbed = np.ptp(heights_m) > _STOREY_M
            parts.append((_LEVEL_WEIGHT, (heights_m > heights_m.max() - 1) * (1.0 if has_climbed else 0.5)))
        logs = sum((weight * np.log(0.05 + 0.95 * fit) for weight, fit in parts), np.zeros(len(places.graph)))
        match: Floats = np.exp(logs / sum(weight for weight, _ in parts)) if parts else logs
        return match * places.visited

    def _nameable(self) -> Floats:
        nameable = np.zeros(len(self._places.graph))
        for place, sight in self._places.sights.items():
            nameable[place] = max(
                (self._likeness(each.name, each.traits) for each in sight.labels if each.key), default=0
            )
        return nameable

    def _likeness(self, name: str, traits: tuple[str, ...]) -> float:
        target = self._errand.target
        if target is None:
            return 0.0
        terms = {term for mention in mentions_in(" ".join((*traits, name))) for term in mention.terms}
        shared_traits = len(terms & set(target.traits)) / len(target.traits) if target.traits else 1.0
        if target.name not in terms:
            return 0.3 * shared_traits * bool(target.traits)
        return 1 - (0.8 if traits else 0.1) * (1 - shared_traits)

    def _lure_m(self) -> Floats:
        """How far out of its way the agent would go for each place."""
        places, errand = self._places, self._errand
        lure_m: Floats = _NOVELTY * -np.log(
            np.exp(-places.graph.distances[:, places.visited] / 1.5).sum(axis=1) + 1e-3
        ).clip(-2)
        for mention in (errand.target, self._room):
            if mention is not None:
                lure_m += _LURE_M / 2 * places.promise(mention)
        return lure_m + _CLIMB_LURE * errand.level * places.graph.positions[:, 2]
