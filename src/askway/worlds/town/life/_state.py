"""The tables that the compiled loops read and write."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from askway.worlds.town._moment import MOTIONS
from askway.worlds.town._town import CYCLE_S, WALK_S, Town
from askway.worlds.town.life._vectors import inner, towards

STEP_S = 0.1
IDLING, WALKING, TALKING, POINTING, SITTING = map(
    MOTIONS.index, ("idling", "walking", "talking", "pointing", "sitting")
)
# The stages of an errand, and what is at its end.
INSIDE, COMING_OUT, RISING, ON_THE_WAY, SITTING_DOWN, STAYING = range(6)
DOOR, SEAT, STAND = range(3)

Table = NDArray[np.void]
Row: TypeAlias = Any
"""A row of a table. Compiled code has its fields as attributes."""


def columns(**names_by_type: str) -> np.dtype[np.void]:
    return np.dtype([(name, kind) for kind, names in names_by_type.items() for name in names.split()], align=True)


PERSON = columns(
    complex128="at velocity"
    " leg_from"  # The last point of the route that they passed.
    " step_off",  # Where a sitter will stand up.
    float64="heading pace walked_m motion_s"
    " keep_right"  # From 0 to 1, how far from the middle of the way they like to walk.
    " stay_s until_s"  # How long they will stay on arriving, and then when they will leave.
    " nearest_m stalled_s"  # The nearest that they have been to their next point, and how long ago.
    " talk_s talk_heading point_s point_heading",  # What is left of an answer.
    int32="stage spot"
    " leg legs"  # They make for this node of their route, and after the last for their spot.
    " may_cross"  # The crossing on which they may tread, or -1.
    " cell_x cell_y next_in_cell",
    int8="motion last_motion",
)
SPOT = columns(
    complex128="at approach",  # These differ only for a seat.
    float64="heading",
    int32="kind node circle circle_size",  # A circle of talkers is a run of spots, known by its first.
    bool="is_filled",
)
NODE = columns(
    complex128="at",
    float64="leeway_m",  # How far to the side of it one may pass.
    int32="crossing first_edge end_edge",  # The crossing at whose kerb it lies, or -1.
)
EDGE = columns(float64="cost_m", int32="to")
CROSSING = columns(
    complex128="middle along",
    float64="walk_at_s",
    bool="has_lights"
    " is_trodden has_visitor is_wanted"  # Somebody is on it; the visitor is; somebody is about to be.
    " is_barred",  # A car is on it, cannot stop before it, or has waited long enough.
)
CAR = columns(
    complex128="at facing",
    float64="along_m speed cruise queued_s yielded_s",
    int64="luck",
    int32="last_link link next_link",
    bool="is_ready is_admitted",  # Only other cars keep it from the next junction; it has been let in.
)
LINK = columns(
    float64="length_m"
    " entry_left_m exit_stop_m exit_left_m",  # Where a car is off the first crossing, short of the second, and off it.
    int32="junction from_lane lane entry exit capacity"
    " first_mark first_next end_next"
    " turn clashes",  # Its number at its junction, and a bit for each link there that it may not share it with.
    bool="is_straight",
)
MARK = columns(complex128="at facing", float64="limit")
VISITOR = columns(complex128="at velocity", float64="radius_m", bool="is_here")


class Ground(NamedTuple):
    """The arrays of a `TownGrid`."""

    origin: complex
    surface: NDArray[np.uint8]
    crossing: NDArray[np.int16]
    clearance_m: NDArray[np.float32]


class Crowd(NamedTuple):
    """`routes` has a row of nodes for each person, and `cells` the first person in each cell of the town, or -1."""

    people: Table
    routes: NDArray[np.int32]
    cells: NDArray[np.int32]
    nodes: Table
    spots: Table


class Traffic(NamedTuple):
    cars: Table
    links: Table
    marks: Table


def crossings_of(town: Town) -> Table:
    table = np.zeros(len(town.crossings), CROSSING)
    table["middle"] = [complex(*each.middle) for each in town.crossings]
    table["along"] = [towards(each.heading) for each in town.crossings]
    table["walk_at_s"] = [each.walk_at_s or 0.0 for each in town.crossings]
    table["has_lights"] = [each.walk_at_s is not None for each in town.crossings]
    return table


@inner
def may_walk(crossing: Row, clock_s: float) -> bool:
    return not crossing.has_lights or bool((clock_s - crossing.walk_at_s) % CYCLE_S < WALK_S)
