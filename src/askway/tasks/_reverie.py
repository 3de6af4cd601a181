"""REVERIE (Qi et al. 2020): go to a remote object from a short order, and point it out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from pydantic import AliasChoices, Field, TypeAdapter

from askway import metrics
from askway.core import InputError, Trajectory
from askway.formats import Many, Record, ScenePrediction, conform, read_scene_predictions
from askway.tasks._errands import invent_errand
from askway.tasks._files import Id, Route, Walk, in_order_of, official_number
from askway.tasks._generated import Draft
from askway.tasks._house_task import HouseEpisode, failed
from askway.tasks._navigation import NavigationTask, length_m, places_of, simulator_steps
from askway.tasks._task import Chart, Episode, Scores
from askway.worlds import Site, with_predictions


@dataclass(frozen=True, kw_only=True)
class ReverieEpisode(HouseEpisode):
    """`target` is the id of the object that the instruction is about."""

    target: str | None = None


class _Item(Record):
    id: str
    scan: str
    path: Route
    heading: float
    instructions: Many[str]
    object_id: Id | None = Field(None, alias="objId")


class _Prediction(Record):
    instr_id: str
    trajectory: Walk
    object_id: Id | None = Field(None, validation_alias=AliasChoices("predObjId", "pred_objid"))


_EPISODES = TypeAdapter(Many[_Item])
_PREDICTIONS = TypeAdapter(Many[_Prediction])


@dataclass(kw_only=True, eq=False)
class Reverie(NavigationTask[ReverieEpisode]):
    """Success is ending where the target is visible; grounding is naming it.

    Attributes:
        perceived: A folder with March-in-Chat's predictions, whose room and objects are added to each place's sight.
    """

    name: ClassVar[str] = "reverie"
    _sees_all_objects: ClassVar[bool] = True

    perceived: Path | None = None
    _perceived_sites: dict[str, Site] = field(default_factory=dict, init=False, repr=False)

    def prepare(self, episodes: Sequence[ReverieEpisode]) -> Mapping[str, str]:
        return {**super().prepare(episodes), **({"rooms": "predicted"} if self.perceived else {})}

    def _site(self, scene: str) -> Site:
        if self.perceived is None:
            return super()._site(scene)
        if scene not in self._perceived_sites:
            self._perceived_sites[scene] = with_predictions(super()._site(scene), scene, self._scene_predictions)
        return self._perceived_sites[scene]

    @cached_property
    def _scene_predictions(self) -> Mapping[str, ScenePrediction]:
        assert self.perceived is not None
        if self.data is None:
            raise InputError("--set perceived= is for Matterport3D's houses. Add --episodes FILE and --data DIR.")
        return read_scene_predictions(Path(self.perceived))

    def _parse(self, records: Any, source: str, split: str) -> Iterator[ReverieEpisode]:
        for record in conform(_EPISODES, records, source, "a list of REVERIE items"):
            reference = () if record.object_id is None else record.path
            for number, instruction in enumerate(record.instructions):
                yield ReverieEpisode(
                    id=f"{record.id}_{number}",
                    scene=record.scan,
                    split=split,
                    instruction=instruction.strip(),
                    start=record.path[0],
                    heading_rad=record.heading,
                    goals=reference[-1:],
                    reference=reference,
                    target=record.object_id,
                )

    def _check(self, episode: ReverieEpisode) -> None:
        super()._check(episode)
        self._houses.objects(episode.scene)

    def _invent(self, draft: Draft) -> ReverieEpisode | None:
        if (errand := invent_errand(draft)) is None:
            return None
        reference = draft.names(errand.path)
        return ReverieEpisode(
            id=f"{draft.number}_{errand.target}_0",
            scene=draft.scene,
            split=draft.split,
            instruction=errand.instruction,
            start=reference[0],
            heading_rad=draft.any_heading_rad(),
            goals=reference[-1:],
            reference=reference,
            target=errand.target,
        )

    def _target(self, episode: ReverieEpisode) -> str | None:
        return episode.target

    def _expert_goals(self, episode: ReverieEpisode, site: Site) -> list[int]:
        # A few of the second edition's targets are not visible from their path's end in the first edition's boxes.
        ends, viewpoints = super()._expert_goals(episode, site), self._places_that_see_target(episode)
        return [end for end in ends if end in viewpoints] or viewpoints or ends

    def _places_of_success(self, episode: ReverieEpisode, site: Site) -> list[int]:
        return self._places_that_see_target(episode) or super()._places_of_success(episode, site)

    def _places_that_see_target(self, episode: ReverieEpisode) -> list[int]:
        objects = self._houses.objects(episode.scene)
        return [place for place, labels in enumerate(objects) if episode.target in [label.key for label in labels]]

    def chart(self, episode: ReverieEpisode) -> Chart:
        chart = super().chart(episode)
        return replace(chart, goals=tuple(self._places_that_see_target(episode)) or chart.goals)

    def measure(self, episode: ReverieEpisode, trajectory: Trajectory) -> Scores:
        if not episode.goals:
            return {}
        site, objects = self._layout(episode), self._houses.objects(episode.scene)
        walk, counts = places_of(site, trajectory), not failed(trajectory)
        sees = [counts and any(label.key == episode.target for label in objects[place]) for place in walk]
        shortest_m, walked_m = site.between(trajectory.path[0], site.visits[episode.goals[0]]), length_m(site, walk)
        success, grounded = float(sees[-1]), float(trajectory.object == episode.target)
        return {
            "sr": success,
            "osr": float(any(sees)),
            "spl": float(metrics.spl(success, shortest_m, walked_m)),
            "rgs": grounded,
            "rgspl": float(metrics.spl(grounded, shortest_m, walked_m)),
            "tl": walked_m,
        }

    def _parse_predictions(self, value: Any, file: Path, episodes: Sequence[ReverieEpisode]) -> list[Trajectory]:
        predictions = conform(_PREDICTIONS, value, file, "a list of {instr_id, trajectory, predObjId}")
        ordered = in_order_of(episodes, ((each.instr_id, each) for each in predictions), file)
        return [
            Trajectory(self._checked_walk(episode, prediction.trajectory, file), object=prediction.object_id)
            for episode, prediction in zip(episodes, ordered, strict=True)
        ]

    def submission(self, played: Sequence[tuple[Episode, Trajectory]]) -> object:
        return [
            {
                "instr_id": episode.id,
                "trajectory": simulator_steps(trajectory),
                "predObjId": trajectory.object and official_number(trajectory.object),
            }
            for episode, trajectory in played
        ]
