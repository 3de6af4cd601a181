"""Room-to-Room (Anderson et al. 2018): follow step-by-step directions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from pydantic import TypeAdapter

from askway.core import Trajectory
from askway.formats import Many, Record, conform
from askway.tasks._files import Id, Route, Walk, in_order_of
from askway.tasks._following import measure_following
from askway.tasks._generated import Draft
from askway.tasks._house_task import HouseEpisode
from askway.tasks._navigation import NavigationTask, simulator_steps
from askway.tasks._task import Episode, Scores

# A few paths have a fourth instruction, which the official evaluator ignores.
_INSTRUCTIONS_PER_PATH = 3


class _Path(Record):
    path_id: Id
    scan: str
    path: Route
    heading: float
    instructions: Many[str]


class _Prediction(Record):
    instr_id: str
    trajectory: Walk


_EPISODES = TypeAdapter(Many[_Path])
_PREDICTIONS = TypeAdapter(Many[_Prediction])


@dataclass(kw_only=True, eq=False)
class R2R(NavigationTask[HouseEpisode]):
    """Success is ending less than 3 m, along the graph, from the end of the described path."""

    name: ClassVar[str] = "r2r"

    def _parse(self, records: Any, source: str, split: str) -> Iterator[HouseEpisode]:
        for record in conform(_EPISODES, records, source, "a list of R2R paths"):
            reference = record.path if len(record.path) > 1 else ()
            for number, instruction in enumerate(record.instructions[:_INSTRUCTIONS_PER_PATH]):
                yield HouseEpisode(
                    id=f"{record.path_id}_{number}",
                    scene=record.scan,
                    split=split,
                    instruction=instruction.strip(),
                    start=record.path[0],
                    heading_rad=record.heading,
                    goals=reference[-1:],
                    reference=reference,
                )

    def _invent(self, draft: Draft) -> HouseEpisode | None:
        if (path := draft.route_to(draft.any_place())) is None:
            return None
        heading_rad, reference = draft.any_heading_rad(), draft.names(path)
        return HouseEpisode(
            id=f"{draft.number}_0",
            scene=draft.scene,
            split=draft.split,
            instruction=draft.directions(path, heading_rad),
            start=reference[0],
            heading_rad=heading_rad,
            goals=reference[-1:],
            reference=reference,
        )

    def measure(self, episode: HouseEpisode, trajectory: Trajectory) -> Scores:
        return self.measure_all([episode], [trajectory])[0]

    def measure_all(self, episodes: Sequence[HouseEpisode], trajectories: Sequence[Trajectory]) -> list[Scores]:
        return measure_following(episodes, trajectories, self._houses.layout)

    def _parse_predictions(self, value: Any, file: Path, episodes: Sequence[HouseEpisode]) -> list[Trajectory]:
        predictions = conform(_PREDICTIONS, value, file, "a list of {instr_id, trajectory}")
        walks = in_order_of(episodes, ((each.instr_id, each.trajectory) for each in predictions), file)
        return [Trajectory(self._checked_walk(*pair, file)) for pair in zip(episodes, walks, strict=True)]

    def submission(self, played: Sequence[tuple[Episode, Trajectory]]) -> object:
        return [{"instr_id": episode.id, "trajectory": simulator_steps(trajectory)} for episode, trajectory in played]
