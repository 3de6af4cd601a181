"""The viewpoints of one floor, and the straight walks between them. Lengths are in centimetres."""

from itertools import pairwise, permutations

import numpy as np
import scipy
import shapely  # type: ignore[import-untyped]
from numpy.typing import ArrayLike, NDArray
from scipy.sparse.csgraph import connected_components

from askway.worlds._dice import Dice
from askway.worlds.houses._house import Corners, House, Opening, Room
from askway.worlds.houses._lattice import OVERHEAD_CM, STEP_CM, UNDERFOOT_CM, Lattice, Mask, main_part
from askway.worlds.houses._shapes import AHEAD, Point, Rect, cutouts_of, facing_of, to_centimetres

_BODY_CM = 20.5
_ROOMY_CM = 50
_SPACING_CM = 145
_CROWDED_CM = 100
_LONGEST_EDGE_CM = 380
_DETOUR = 1.03
"""An edge is left out if going by way of a third place is no longer than this many times its length."""

_Points = NDArray[np.int64]


def open_space(house: House, floor: int) -> shapely.Geometry:
    """The plan of a floor's rooms and the ways between them."""
    shapes = [room.corners for room in house.rooms if room.floor == floor]
    shapes += [opening.corners for opening in house.openings if opening.floor == floor and len(opening.rooms) == 2]
    return shapely.union_all([shapely.Polygon(to_centimetres(corners)) for corners in shapes])


def bounds_of(corners: Corners) -> Rect:
    return Rect.around(to_centimetres(corners))


class _RoomFloor:
    """Where in a room one can stand: at all, and with space around."""

    def __init__(self, room: Room, obstacles: list[Rect]) -> None:
        corners = to_centimetres(room.corners)
        walls, obstacles = Rect.around(corners), obstacles + cutouts_of(corners)
        self.lattice = Lattice(walls)
        self.free = main_part(self.lattice.free(obstacles))
        self.roomy = self.free & Lattice(walls, _ROOMY_CM).free(obstacles)

    def route(self, start: Point, goals: _Points) -> list[Point]:
        """Lattice points from the nearest of the goals back to the start."""
        reached = np.zeros_like(self.free)
        reached[self.lattice.index(start)] = True
        targets = tuple(np.array([self.lattice.index(goal) for goal in goals.tolist()]).T)
        steps = np.where(reached, 0, reached.size)
        while not reached[targets].any():
            grown = scipy.ndimage.binary_dilation(reached, mask=self.free)
            steps[grown & ~reached] = steps[reached].max() + 1
            reached = grown
        x, y = goals[np.argmax(reached[targets])].tolist()
        route = [(x, y)]
        while route[-1] != start:
            around = [(route[-1][0] + dx * STEP_CM, route[-1][1] + dy * STEP_CM) for dx, dy in AHEAD]
            route.append(min(around, key=lambda point: steps[self.lattice.index(point)]))
        return route


class FloorPlaces:
    """The `points` of a floor, with the room of each in `rooms`. A body can walk along every edge."""

    def __init__(self, dice: Dice, house: House, floor: int, space: shapely.Geometry) -> None:
        self.points: list[Point] = []
        self.rooms: list[int] = []
        self._dice = dice
        self._needed: list[tuple[int, int]] = []
        self._fixed = 0
        obstacles: dict[int, list[Rect]] = {room.id: [] for room in house.rooms if room.floor == floor}
        for thing in house.objects:
            bottom_cm = round((thing.pose.z - house.storeys[floor].z) * 100)
            if thing.room in obstacles and UNDERFOOT_CM - round(thing.size_m[2] * 100) < bottom_cm < OVERHEAD_CM:
                obstacles[thing.room].append(bounds_of(thing.corners))
        for stairs in house.stairs:
            for room in obstacles.keys() & stairs.rooms:
                obstacles[room].append(bounds_of(stairs.corners))
        self._open_to = {room: [room] for room in obstacles}
        for opening in house.openings:
            if opening.floor == floor and opening.kind == "open":
                for room, other in permutations(opening.rooms):
                    self._open_to[room].append(other)
        self._floors = {room: _RoomFloor(house.rooms[room], rects) for room, rects in obstacles.items()}
        rects = np.array([rect for rects in obstacles.values() for rect in rects]).reshape(-1, 4)
        blocked = shapely.union_all(shapely.box(*(rects + np.array([-1, -1, 1, 1]) * _BODY_CM).T))
        self._walkable = space.buffer(-_BODY_CM, join_style="mitre").difference(blocked)
        shapely.prepare(self._walkable)

    def add_near(self, room: int, point: Point) -> int:
        """The number of a new place, as near to a point as one can stand. These come first, and never move."""
        floor = self._floors[room]
        options = floor.lattice.points(floor.free)
        place = self._add(room, options[np.argmin(_squared(options, np.array([point]))[:, 0])])
        self._fixed = len(self.points)
        return place

    def add_crossing(self, opening: Opening) -> None:
        """Make sure of an edge through an opening, from places that are there already if they serve."""
        middle = np.array(bounds_of(opening.corners).middle)
        ahead = np.array(AHEAD[facing_of(opening.pose)])
        (first, first_cost), (second, second_cost) = (
            self._approaches(room, middle, sign * ahead) for room, sign in zip(opening.rooms, (1, -1), strict=True)
        )
        cost = first_cost[:, None] + second_cost + np.abs(_distances(first, second) - 180) // 3
        a, b = np.unravel_index(np.argsort(cost, axis=None, kind="stable"), cost.shape)
        best = int(np.argmax(self._walks(first[a], second[b])))
        self._needed.append((self._add(opening.rooms[0], first[a[best]]), self._add(opening.rooms[1], second[b[best]])))

    def _approaches(self, room: int, middle: _Points, ahead: _Points) -> tuple[_Points, _Points]:
        """Spots before an opening, and what each costs: nothing if it is a place, and most if it would crowd one."""
        floor, here = self._floors[room], self._points_in(room)
        spots = floor.lattice.points(floor.free)
        out, aside = (spots - middle) @ ahead, np.abs((spots - middle) @ ahead[::-1])
        fallback = np.flatnonzero((out == 40) & (aside <= 5))[:1].tolist()
        nearby = np.flatnonzero((out > 0) & (out <= 130) & (aside <= 10 + out // 4)).tolist()
        spots = spots[fallback + [self._dice.pick(nearby) for _ in range(7)]]
        gaps = _distances(spots, self._points_in(*self._open_to[room]))
        crowding = _SPACING_CM - gaps.min(axis=1, initial=_SPACING_CM)
        cramped = np.array([not floor.roomy[floor.lattice.index(spot)] for spot in spots.tolist()])
        here = here[_distances(here, middle[None])[:, 0] <= 170]
        return np.vstack([here, spots]), np.concatenate([np.zeros(len(here), int), 30 + 2 * crowding + 25 * cramped])

    def fill(self) -> None:
        """Scatter places over the rest of the floor, and add any that it takes to join those of a room."""
        for room, floor in self._floors.items():
            for mask, spacing in ((floor.roomy, _SPACING_CM), (floor.free, _SPACING_CM + 25)):
                spots = floor.lattice.points(mask)
                nearest = _squared(spots, self._points_in(*self._open_to[room])).min(axis=1, initial=10**9)
                while (far := nearest >= spacing**2).any():
                    spots, nearest = spots[far], nearest[far]
                    # Growing outwards from the places so far packs them evenly, as a surveyor would.
                    close = np.flatnonzero(nearest <= max(nearest.min(), (spacing + 30) ** 2)).tolist()
                    spot = spots[self._dice.pick(close)]
                    self._add(room, spot)
                    nearest = np.minimum(nearest, _squared(spots, spot[None])[:, 0])
        self._join_up()
        self._thin()

    def _join_up(self) -> None:
        links = self._links()
        for room, floor in self._floors.items():
            while True:
                members = np.flatnonzero(np.array(self.rooms) == room)
                inside = links[np.ix_(members, members)]
                if inside.all(where=~np.eye(len(members), dtype=bool)):
                    break
                count, parts = connected_components(inside, directed=False)
                if count == 1:
                    break
                points = self._points_in(room)
                route = np.array(floor.route(self.points[members[0]], points[parts != parts[0]]))
                self._follow(room, route, points[parts == parts[0]])
                links = self._links()

    def _follow(self, room: int, route: _Points, goals: _Points) -> None:
        """Add as few places along a route as will join its first point to one of the goals."""
        chain = [route[0]]
        while not (seen := self._walks(chain[-1], goals) & (_distances(goals, chain[-1][None])[:, 0] < 500)).any():
            reach = self._walks(chain[-1], route) & (_distances(route, chain[-1][None])[:, 0] < 250)
            bends = route[reach]
            joins = [bend for bend in bends[1:] if self._walks(bend, goals).any()]
            apart = _distances(np.array(joins), self._points_in(room)).min(axis=1) if joins else None
            chain.append(bends[-1] if apart is None else joins[int(np.argmax(apart))])
            route = route[int(np.argmax((route == chain[-1]).all(axis=1))) :]
        last = goals[seen][np.argmin(_distances(goals[seen], chain[-1][None]))]
        self._needed += pairwise([self._add(room, point) for point in (*chain, last)])

    def _thin(self) -> None:
        """Merge places that crowd each other, since a step between them wastes a decision and has no clear bearing."""
        tried: set[tuple[Point, Point]] = set()
        while True:
            points, rooms = np.array(self.points), np.array(self.rooms)
            gaps = _distances(points, points)
            close = np.argwhere(np.triu((gaps < _CROWDED_CM) & (rooms[:, None] == rooms), 1)).tolist()
            pairs = [(a, b) for a, b in close if b >= self._fixed and (self.points[a], self.points[b]) not in tried]
            if not pairs:
                return
            a, b = min(pairs, key=lambda pair: gaps[pair])
            tried.add((self.points[a], self.points[b]))
            if spot := self._stand_in(a, b):
                self.points[a] = spot
                del self.points[b], self.rooms[b]
                numbers = [*range(b), a, *range(b, len(self.points))]
                kept = [(i, j) for i, j in self._needed if rooms[i] != rooms[j] or not {a, b} & {i, j}]
                self._needed = [(numbers[i], numbers[j]) for i, j in kept]

    def _stand_in(self, a: int, b: int) -> Point | None:
        """The least crowded spot that can do the work of two places in a room, if there is one."""
        points, links, floor = np.array(self.points), self._links(), self._floors[self.rooms[a]]
        others = np.delete(np.arange(len(points)), [a, b])
        spots = floor.lattice.points(floor.free) if a >= self._fixed else points[[a]]
        spots = spots[_distances(spots, points[[a, b]]).max(axis=1) <= _CROWDED_CM]
        clearance = _distances(spots, points[others]).min(axis=1, initial=_SPACING_CM)
        spots = spots[np.argsort(-clearance, kind="stable")[: np.count_nonzero(clearance >= _CROWDED_CM // 2)]]
        # Each door is still crossed, and each group of neighbours in the room still reached.
        crossed = {place for pair in self._needed if {a, b} & {*pair} for place in pair}
        groups = [[place] for place in sorted(crossed) if self.rooms[place] != self.rooms[a]]
        near = others[links[[a, b]][:, others].any(axis=0) & (np.array(self.rooms)[others] == self.rooms[a])]
        count, parts = connected_components(links[np.ix_(near, near)], directed=False)
        for group in groups + [near[parts == part].tolist() for part in range(count)]:
            starts, ends = np.repeat(spots, len(group), axis=0), np.tile(points[group], (len(spots), 1))
            reaches = self._walks(starts, ends) & (((starts - ends) ** 2).sum(axis=1) <= _LONGEST_EDGE_CM**2)
            spots = spots[reaches.reshape(-1, len(group)).any(axis=1)]
        return (int(spots[0, 0]), int(spots[0, 1])) if len(spots) else None

    def edges(self) -> NDArray[np.intp]:
        """The pairs of places that are joined, without those that would pass right by a third."""
        links, points = self._links(), np.array(self.points)
        lengths = np.where(links, np.sqrt(_squared(points, points)), np.inf)
        a, b = np.nonzero(np.triu(links))
        by_way_of = np.where(np.maximum(lengths[a], lengths[b]) < lengths[a, b, None], lengths[a] + lengths[b], np.inf)
        direct = by_way_of.min(axis=1) > _DETOUR * lengths[a, b]
        return np.column_stack([a[direct], b[direct]])

    def _links(self) -> Mask:
        points = np.array(self.points)
        a, b = np.nonzero(np.triu(_squared(points, points) <= _LONGEST_EDGE_CM**2, 1))
        links = np.zeros((len(points), len(points)), dtype=bool)
        links[a, b] = self._walks(points[a], points[b])
        for pair in self._needed:
            links[pair] = True
        return links | links.T

    def _walks(self, starts: ArrayLike, ends: ArrayLike) -> Mask:
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(starts, ends), axis=1))
        return np.asarray(shapely.covers(self._walkable, lines))

    def _points_in(self, *rooms: int) -> _Points:
        points = [point for point, room in zip(self.points, self.rooms, strict=True) if room in rooms]
        return np.array(points, np.int64).reshape(-1, 2)

    def _add(self, room: int, spot: _Points) -> int:
        point = (int(spot[0]), int(spot[1]))
        if point not in self.points:
            self.points.append(point)
            self.rooms.append(room)
        return self.points.index(point)


def _squared(a: _Points, b: _Points) -> _Points:
    squared: _Points = (a[:, 0, None] - b[:, 0]) ** 2 + (a[:, 1, None] - b[:, 1]) ** 2
    return squared


def _distances(a: _Points, b: _Points) -> _Points:
    return np.sqrt(_squared(a, b)).astype(np.int64)
