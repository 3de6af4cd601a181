"""RxR-CE's submission format, lines of positions, and reading either that or R2R-CE's."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from askway.core import Trajectory, Visit
from askway.formats import JsonLines, Many, Record, conform, read_json_or_lines
from askway.geometry import Pose
from askway.tasks._files import Id, in_order_of, official_number, refuse_other_layout
from askway.tasks._habitat_files import Played, Positions, checked_walks, one_split, position_of, read_states
from askway.tasks.vlnce._episode import VlnceEpisode


class _Line(Record):
    instruction_id: Id
    path: Annotated[Positions, Field(min_length=1)]


_RXR = TypeAdapter(Many[_Line])


def rxr_submission(played: Played) -> JsonLines:
    # Sorting by length first puts whole numbers in their order.
    ordered = sorted(one_split(played), key=lambda pair: (len(pair[0].id), pair[0].id))
    return JsonLines(
        {
            "instruction_id": official_number(episode.id),
            "path": [position for position, _ in groupby(position_of(visit.pose) for visit in trajectory.path)],
        }
        for episode, trajectory in ordered
    )


def read_submission(file: Path, episodes: Sequence[VlnceEpisode]) -> list[Trajectory]:
    """The trajectories in a file of either format. RxR's has no stop, so each of its paths counts as stopped."""
    value = read_json_or_lines(file)
    refuse_other_layout(value, file, "vlnce", "predictions")
    if isinstance(value, dict) and "instruction_id" in value:
        value = [value]
    if not isinstance(value, list):
        return read_states(value, file, episodes)
    lines = conform(_RXR, value, file, "RxR-CE's lines of {instruction_id, path}")
    paths = in_order_of(episodes, ((line.instruction_id, line.path) for line in lines), file)
    trajectories = [Trajectory(tuple(Visit(Pose(*position)) for position in path)) for path in paths]
    return checked_walks(episodes, trajectories, file)
