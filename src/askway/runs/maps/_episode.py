"""The map of one episode: a panel for each floor that it touches, over a legend."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from askway.core import Trajectory, Visit
from askway.runs.maps import _markers as markers
from askway.runs.maps._drawing import Drawing, Layer, Lines, Point, Shape
from askway.runs.maps._house import FloorPanel, HousePlan
from askway.runs.maps._layout import fit_floor, lay_out
from askway.runs.maps._overlay import Overlay, Spot, Turn, floor_changes


class EpisodeMap:
    """`reference`, `goals` and `route` are as in a `Chart`. If no agent `walks`, the path is one guessed place."""

    def __init__(
        self,
        house: HousePlan,
        trajectory: Trajectory,
        reference: Sequence[int],
        goals: Sequence[int],
        *,
        route: Sequence[tuple[float, float, float]] = (),
        walks: bool = True,
    ) -> None:
        def spots(positions: Iterable[Sequence[float]]) -> list[Spot]:
            return [Spot(house.floor_at(z), x, y) for x, y, z in positions]

        def visited(visit: Visit) -> Spot:
            return Spot(house.floor_at(visit.pose.z), visit.pose.x, visit.pose.y)

        self._house, self._path, self._walks = house, trajectory.path, walks
        self._visits = list(map(visited, trajectory.path))
        self._shortest = spots(route or house.graph.positions[list(reference)].tolist())
        self._targets = spots(house.graph.positions[list(goals)].tolist()) or spots(route[-1:])
        self._turns = [
            Turn(number, visited(turn.asked_at), visited(turn.located_at) if turn.located_at else None)
            for number, turn in enumerate(trajectory.dialog, 1)
        ]
        self._backdrops: dict[int, tuple[Drawing, FloorPanel]] = {}

    def whole(self, letters: Mapping[str, int] | None = None) -> Drawing:
        """`letters` are written at these indices of the path."""
        walked, shortest, turns = self._walked(len(self._path)), self._shortest, self._turns
        guesses = [turn.guessed for turn in turns if turn.guessed]
        floors = sorted({spot.floor for spot in (*walked, *shortest, *self._targets, *guesses)}) or [0]
        page = lay_out(self._house, floors)
        heading_rad = self._path[0].pose.heading if walked and self._walks else None
        lettered = {letter: self._visits[visit] for letter, visit in (letters or {}).items()}
        layers = []
        for floor, (panel, offset) in zip(floors, page.panels, strict=True):
            overlay = Overlay(floor, panel).draw(walked, shortest, heading_rad, turns, lettered)
            layers += [*self._under(floor, panel, offset), Layer(overlay, offset)]
        shown = {
            "start": self._walks,
            "stop" if self._walks else "guess": True,
            "goal": self._targets,
            "reference path": len(shortest) > 1,
            "walked path": len(walked) > 1,
            "question asked": turns,
            "guide's guess": guesses,
            "frame": lettered,
            "to or from floor": floor_changes(walked) or floor_changes(shortest),
        }
        note = "Floors and walls are inferred from the viewpoints." if self._house.inferred else ""
        key, height = markers.legend(tuple(name for name in shown if shown[name]), page.width, page.points_per_m, note)
        return Drawing(page.width, page.height + height, (*layers, Layer(key, (0, page.height), shared=True)))

    def moment(self, visit: int, turns: int) -> tuple[Drawing, tuple[Shape, ...]]:
        """The floor that the agent is on at this index of its path, which is made once, and what is over it by then."""
        floor = self._visits[visit].floor
        if floor not in self._backdrops:
            panel = fit_floor(self._house, floor)
            self._backdrops[floor] = Drawing(panel.width, panel.height, self._under(floor, panel, (0, 0))), panel
        backdrop, panel = self._backdrops[floor]
        first, now = self._path[0].pose.heading, self._path[visit].pose.heading
        overlay = Overlay(floor, panel).draw(self._walked(visit + 1), (), first, self._turns[:turns], {}, facing=now)
        return backdrop, overlay

    def _walked(self, visits: int) -> list[Spot]:
        return [spot for spot, _ in groupby(self._visits[:visits])]

    def _under(self, floor: int, panel: FloorPanel, offset: Point) -> tuple[Layer, ...]:
        overlay = Overlay(floor, panel)
        wanted = Lines("reference", overlay.runs(self._shortest)), *markers.goals(overlay.points(self._targets))
        return (
            Layer(panel.plan, offset, shared=True),
            Layer(wanted, offset),
            Layer(panel.room_names, offset, shared=True),
        )
