"""Making episodes: a start beside someone, a shop, and what that person says of the way."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from askway.core import Guide, InputError, Listener, Question
from askway.geometry import Pose
from askway.language.streets import ask_the_way
from askway.tasks.inquiry._episode import InquiryEpisode, TownKey, briefing, errand
from askway.worlds.town import Conditions, Layout, Surface
from askway.worlds.town.visit import Host, Occasion, length_m

EPISODES_PER_TOWN = 10
_ROUTE_M = (40.0, 85.0)
_NIGHT_EVERY = 4
_WEATHER: tuple[Conditions, ...] = ("clear", "clear", "clear", "clear", "rain", "fog")
_ROOM_M, _INFORMER_M = 0.9, 1.5
_TRIES = 500


def episodes_in_towns(
    host_of: Callable[[TownKey], Host], speaker: Guide, *, seed: int, layout: Layout | None, size: int
) -> Iterator[InquiryEpisode]:
    """Towns take turns at being grids and irregular. Every fourth is visited after dark, with the two in turn too."""
    seeds = random.Random(f"towns {seed}")
    for number in count():
        own = layout or ("irregular" if number % 2 else "grid")
        # An odd number makes a town irregular, so that its name alone is enough to make it again.
        key = TownKey(2 * seeds.getrandbits(39) + (own == "irregular"), own, size)
        is_night = (number + number // _NIGHT_EVERY) % _NIGHT_EVERY == _NIGHT_EVERY - 1
        for place in range(EPISODES_PER_TOWN):
            rng = random.Random(f"inquiry {key} {place}")
            yield _episode(str(number * EPISODES_PER_TOWN + place), key, host_of(key), speaker, is_night, rng)


def _episode(id: str, key: TownKey, host: Host, speaker: Guide, is_night: bool, rng: random.Random) -> InquiryEpisode:
    """Every other goal has a twin."""
    landmarks, branches = host.town.map.landmarks, Counter(each.text for each in host.town.map.landmarks)
    shops = [number for number, each in enumerate(landmarks) if each.text and branches[each.text] == 1 + int(id) % 2]
    west, south, east, north = host.town.bounds
    for _ in range(_TRIES):
        while not _is_roomy(host, start := (round(rng.uniform(west, east), 2), round(rng.uniform(south, north), 2))):
            pass
        goal, informer_at = rng.choice(shops), informer_spot(host, start, rng)
        if informer_at is None or not _ROUTE_M[0] / 2 < math.dist(start, landmarks[goal].position) < _ROUTE_M[1]:
            continue
        route = host.walks.shortest(start, landmarks[goal].position).round(2)
        if _ROUTE_M[0] <= length_m(route) <= _ROUTE_M[1]:
            break
    else:
        raise InputError(f"No shop of {host.town.name} is a walk of {_ROUTE_M[0]:g} m or more for this robot.")
    occasion = Occasion(
        start=Pose(*start, heading=math.radians(rng.randrange(-180, 180))),
        hour=round(rng.uniform(21, 23) if is_night else rng.uniform(8, 18), 2),
        conditions=rng.choice(_WEATHER),
        informer=int(rng.random() * len(host.residents)),
        informer_at=informer_at,
        seed=rng.getrandbits(31),
    )
    speaker.reset(briefing(host.town, goal), seed=occasion.seed)
    informer = Listener(occasion.informer, host.residents[occasion.informer].profile, Pose(*informer_at))
    said = speaker.answer(Question(ask_the_way(landmarks[goal].text, rng), occasion.start, informer)).text
    return InquiryEpisode(
        id=id,
        scene=host.town.name,
        split="generated",
        instruction=f"{errand(landmarks[goal].text)} {said}",
        town=key,
        occasion=occasion,
        shop=landmarks[goal].text,
        goal=goal,
        route=tuple((x, y) for x, y in route.tolist()),
    )


def informer_spot(host: Host, start: tuple[float, float], rng: random.Random) -> tuple[float, float] | None:
    for heading in rng.sample(np.linspace(0, math.tau, 12, endpoint=False).tolist(), 12):
        x, y = start[0] + _INFORMER_M * math.sin(heading), start[1] + _INFORMER_M * math.cos(heading)
        if _is_roomy(host, spot := (round(x, 2), round(y, 2)), 0.5):
            return spot
    return None


def _is_roomy(host: Host, point: tuple[float, float], room_m: float = _ROOM_M) -> bool:
    cell = host.grid.cells(point)
    return bool(host.grid.surface[cell] == Surface.PAVEMENT and host.grid.clearance_m[cell] >= room_m)
