"""A town with all that is built from it. Each part is slow to make, so it is made on first use and then kept."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from askway.render import Backend
from askway.worlds.town._grid import TownGrid
from askway.worlds.town._moment import Resident
from askway.worlds.town._town import Town
from askway.worlds.town.life import Life
from askway.worlds.town.scene import is_dark
from askway.worlds.town.visit._view import TownView
from askway.worlds.town.visit._walks import Walks


@dataclass(eq=False, kw_only=True)
class Host:
    """It has one `life`, and so holds one visit at a time. `radius_m` is that of the robots that come."""

    town: Town
    residents: Sequence[Resident]
    cars: int
    radius_m: float
    avatars: Sequence[Path] = ()
    backend: Backend = "cpu"
    _view: TownView | None = field(default=None, init=False, repr=False)

    @cached_property
    def grid(self) -> TownGrid:
        return TownGrid(self.town)

    @cached_property
    def walks(self) -> Walks:
        return Walks(self.grid, self.radius_m)

    @cached_property
    def life(self) -> Life:
        return Life(self.town, self.grid, self.residents, cars=self.cars)

    def view(self, hour: float) -> TownView:
        if self._view is None or self._view.night != is_dark(hour):
            self._view = TownView(
                self.town,
                self.grid,
                self.residents,
                cars=self.cars,
                night=is_dark(hour),
                avatars=self.avatars,
                backend=self.backend,
            )
        return self._view
