"""Where a town's people and cars went during an episode, stored so that a report need not live through it again."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, NonNegativeInt

from askway.core import Trajectory
from askway.geometry import Floats
from askway.runs.maps import crop_of
from askway.tasks import Chart

if TYPE_CHECKING:
    from askway.worlds.town import Moment

MAX_TRACKS_BYTES = 8 * 2**20
# More than a second's way, so that nobody appears or vanishes in view for having crossed the edge.
_PEOPLE_SPARE_M, _CARS_SPARE_M = 3.0, 15.0
_Track = tuple[NonNegativeInt, NonNegativeInt, list[int]]


class Tracks(BaseModel):
    """A file of tracks/. A change to this model is a change to the stored format.

    A track is whose it is, the index in the path at which it begins, and a row of numbers for that second and each
    that follows: x and y in decimetres and, for a car, its heading in degrees. Rows after the first are differences.

    Attributes:
        clock_s: Seconds since midnight at the start.
        speakers: Who gave the first directions, and then who answered each question.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    format: Literal[1]
    clock_s: float
    weather: str
    speakers: list[NonNegativeInt | None]
    people: list[_Track]
    cars: list[_Track]


def record_tracks(trajectory: Trajectory, chart: Chart, moments: Sequence["Moment"], weather: str) -> Tracks:
    """Only what is on the episode's map, or about to be, is kept."""
    crop = crop_of(trajectory, chart.route, chart.graph.positions)
    people, cars = np.array([each.people[:, :2] for each in moments]), np.array([each.cars for each in moments])
    is_shown = np.array([each.is_out for each in moments]) & crop.holds(people, _PEOPLE_SPARE_M)
    car_rows = np.dstack([cars[..., :2] * 10, np.degrees(np.unwrap(cars[..., 2], axis=0))])
    return Tracks(
        format=1,
        clock_s=round(moments[0].clock_s, 1),
        weather=weather,
        speakers=speakers(trajectory, moments),
        people=list(_tracks(people * 10, is_shown)),
        cars=list(_tracks(car_rows, crop.holds(cars, _CARS_SPARE_M))),
    )


def _tracks(rows: Floats, is_shown: NDArray[np.bool_]) -> Iterator[_Track]:
    """Both arrays are indexed by second, and then by whose it is."""
    for number in np.flatnonzero(is_shown.any(axis=0)).tolist():
        changes = np.flatnonzero(np.diff(is_shown[:, number], prepend=False, append=False))
        for first, end in changes.reshape(-1, 2).tolist():
            yield (
                number,
                first,
                np.diff(rows[first:end, number].round().astype(int), axis=0, prepend=0).ravel().tolist(),
            )


def speakers(trajectory: Trajectory, moments: Sequence["Moment"]) -> list[int | None]:
    """Who spoke at the start and in each turn: the nearest person, of those who then stood still if there are any."""
    from askway.worlds.town.visit import SPEAKING_RANGE_M

    found: list[int | None] = []
    # In a town, each decision is one second.
    for visit in (0, *(min(turn.decision, len(moments) - 1) for turn in trajectory.dialog)):
        now, after = moments[visit], moments[min(visit + 1, len(moments) - 1)]
        apart_m = np.linalg.norm(now.people[:, :2] - trajectory.path[visit].pose.position[:2], axis=1)
        near = np.flatnonzero(now.is_out & (apart_m <= SPEAKING_RANGE_M))
        walks_on = (np.linalg.norm(after.people_velocity[near], axis=1) > 0.2) & (after is not now)
        found.append(int(near[np.lexsort((apart_m[near], walks_on))[0]]) if len(near) else None)
    return found
