"""What the guide is shown of a house: its summary, rooms and floor plans. None of it depends on the navigator."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from askway.runs.maps import Drawing, Layer, fit_floor, to_svg
from askway.web.study import House, rooms_of
from askway.worlds import Site

_SECTORS, _MOST_LABELS = 8, 6


def guidebook(house: House, goals: Sequence[int]) -> dict[str, Any]:
    """A place's `x` and `y` are shares of its floor's picture."""
    site, plan, rooms = house.site, house.plan, rooms_of(house.site, house.plan, goals)
    panels, to_goal_m = (
        [fit_floor(plan, floor) for floor in range(plan.floors)],
        site.graph.distances[list(goals)].min(axis=0),
    )
    room_of = {place: number for number, room in enumerate(rooms) for place in room.places}
    goal_room = Counter(room_of[each] for each in goals).most_common(1)[0][0]
    places = []
    for place, (x, y, z) in enumerate(site.graph.positions.tolist()):
        panel = panels[floor := plan.floor_at(z)]
        left, top = panel.point(x, y)
        spot = {"floor": floor, "x": left / panel.width, "y": top / panel.height}
        places.append(spot | {"room": room_of[place], "is_goal": place in goals})
    kinds, counted, listed = Counter(room.kind for room in rooms), Counter[str](), []
    for number, room in enumerate(rooms):
        counted[room.kind] += 1
        away_m, among = (
            float(to_goal_m[list(room.places)].min()),
            site.graph.distances[list(room.places)][:, list(room.places)],
        )
        listed.append(
            {
                "name": f"{room.kind} {counted[room.kind]}" if kinds[room.kind] > 1 else room.kind,
                "kind": room.kind,
                "floor": room.floor,
                "area_m2": room.area_m2,
                "places": len(room.places),
                "objects": room.objects,
                "distance_m": away_m if math.isfinite(away_m) else None,
                "middle": room.places[int(among.sum(axis=1).argmin())],
                "is_goal": number == goal_room,
            }
        )
    floors = [to_svg(Drawing(each.width, each.height, (Layer(each.plan), Layer(each.room_names)))) for each in panels]
    summary = f"This house has {len(floors)} floor{'s' * (len(floors) > 1)} and {len(rooms)} rooms."
    return {"summary": summary, "floors": floors, "places": places, "rooms": listed, "is_inferred": plan.inferred}


def words_at(site: Site, place: int) -> list[dict[str, Any]]:
    """In place of a picture, what lies in each direction."""
    sight = site.navigator_sights[place]
    if sight.views:
        return [{"bearing": view.bearing_rad, "lines": list(dict.fromkeys(view.captions))} for view in sight.views]
    cards = []
    for sector in range(_SECTORS):
        names = [
            each.name for each in sight.labels if round(each.bearing_rad * _SECTORS / math.tau) % _SECTORS == sector
        ]
        lines = [*filter(None, [sight.room]), *list(dict.fromkeys(names))[:_MOST_LABELS]]
        cards.append({"bearing": sector * math.tau / _SECTORS, "lines": lines})
    return cards
