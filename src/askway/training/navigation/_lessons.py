"""Episodes as a navigator is trained on them: some words, and the way that they lead."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from askway.core import Briefing, Question, Turn, load_plugin
from askway.geometry import Floats
from askway.guides import GUIDES
from askway.language import describe_route
from askway.learning import Panorama, Vocabulary, panorama_of, text_for
from askway.worlds import Site, ways_from

_ROUTE_EDGES, _TRIES = range(3, 8), 20
_ANSWERS_AN_EPISODE, _UNANSWERED_SHARE, _ARRIVED_SHARE = 8, 0.1, 0.15


@dataclass(frozen=True, eq=False, kw_only=True)
class Lesson:
    """`path` is the teacher's, and ends at one of `goals`. `target` is the key of the object to name."""

    site: Site
    text: str
    heading_rad: float
    path: tuple[int, ...]
    goals: tuple[int, ...]
    target: str | None = None

    @cached_property
    def to_goal_m(self) -> Floats:
        return self.site.graph.distances[list(self.goals)].min(axis=0)


class Houses:
    """Each place's panorama, made once. It comes from the same sight and ways that an agent is given there."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._made: dict[tuple[Site, int, bool], tuple[Panorama, list[int]]] = {}

    def at(self, site: Site, place: int, *, with_keys: bool = False) -> tuple[Panorama, list[int]]:
        """With the place at the end of each way. Objects have keys only in a task that wants one named."""
        if (site, place, with_keys) not in self._made:
            ways, sight = ways_from(site, place, 0.0), site.navigator_sights[place]
            if not with_keys:
                sight = replace(sight, labels=tuple(replace(label, key=None) for label in sight.labels))
            panorama = panorama_of(sight, ways, 0.0, self._vocabulary)
            self._made[site, place, with_keys] = panorama, [site.numbers[way.place] for way in ways]
        return self._made[site, place, with_keys]


def lessons_of(task: Any, episodes: Sequence[Any], seed: int, *, answered: bool = True) -> list[Lesson]:
    """A `dialnav` episode that has no dialog gives several, each with what our guide would say somewhere on its way."""
    lessons: list[Lesson] = []
    for episode in episodes:
        site, path, goals, target = task.demonstration(episode)
        text = text_for(episode.instruction, episode.history)
        lesson = Lesson(site=site, text=text, heading_rad=episode.heading_rad, path=path, goals=goals, target=target)
        is_unspoken = answered and task.name == "dialnav" and not episode.history
        lessons += _answered(lesson, random.Random(f"{seed} {episode.id}")) if is_unspoken else [lesson]
    return lessons


def _answered(lesson: Lesson, rng: random.Random) -> Iterator[Lesson]:
    site, guide = lesson.site, load_plugin("guide", "omniscient", GUIDES)()
    for _ in range(_ANSWERS_AN_EPISODE):
        place = rng.choice(lesson.goals if rng.random() < _ARRIVED_SHARE else lesson.path)
        place = rng.choice([place, place, *site.graph.neighbours[place][:1]])
        heading_rad, text = rng.uniform(0, math.tau), lesson.text
        if rng.random() >= _UNANSWERED_SHARE:
            guide.reset(Briefing(site.atlas, lesson.goals, lesson.text), seed=rng.getrandbits(31))
            answer = guide.answer(Question("Where should I go?", site.visit_at(place, heading_rad).pose)).text
            text = text_for(text, [Turn("", answer)])
        path = site.graph.path(place, site.graph.nearest(place, lesson.goals))
        yield replace(lesson, text=text, heading_rad=heading_rad, path=tuple(path))


def spoken_lesson(site: Site, rng: random.Random) -> Lesson:
    """A route in our speaker's words. Where objects can be named, it ends by naming one."""
    graph = site.graph
    for _ in range(_TRIES):
        path = [rng.randrange(len(graph))]
        reachable = [place for place, away_m in enumerate(graph.distances[path[0]].tolist()) if 4 < away_m < 16]
        if reachable and len(path := graph.path(path[0], rng.choice(reachable))) - 1 in _ROUTE_EDGES:
            break
    heading_rad = rng.uniform(0, math.tau)
    text = describe_route(site.atlas, path, heading_rad, rng=rng) if len(path) > 1 else "Stay where you are."
    things = [label for label in site.navigator_sights[path[-1]].labels if label.key]
    if things and (thing := rng.choice(things)):
        text, target = f"{text} {rng.choice(('Find', 'Point out', 'Touch'))} the {thing.name}.", thing.key
    else:
        target = None
    return Lesson(site=site, text=text, heading_rad=heading_rad, path=tuple(path), goals=(path[-1],), target=target)
