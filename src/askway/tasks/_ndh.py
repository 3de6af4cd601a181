"""Navigation from Dialog History (Thomason et al. 2019): carry on from part of a recorded human dialog."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import AliasChoices, Field, TypeAdapter

from askway import metrics
from askway.core import Trajectory, Turn
from askway.formats import Many, Record, conform
from askway.tasks._files import Id, Viewpoints, Walk, in_order_of, official_number
from askway.tasks._following import measure_following
from askway.tasks._generated import Draft
from askway.tasks._house_task import HouseEpisode, failed
from askway.tasks._navigation import NavigationTask, places_of, simulator_steps
from askway.tasks._room_search import goal_room_hint, invent_room_search
from askway.tasks._task import Episode, Scores
from askway.worlds import Site

# CVDN's oracle was shown this many steps of the shortest path.
_PLANNER_STEPS = 5
_QUESTIONS = ("Where should I go?", "Which way from here?", "Where to next?", "How do I get to the goal room?")


@dataclass(frozen=True, kw_only=True)
class NDHEpisode(HouseEpisode):
    """`goals` is the goal room, and `planner_goal` the end of the steps that the oracle was describing."""

    planner_goal: str | None = None


class _Start(Record):
    pano: str
    heading: float


class _Message(Record):
    role: Literal["navigator", "oracle"]
    message: str


class _Instance(Record):
    inst_idx: Id
    scan: str
    target: str = Field(min_length=1)
    start_pano: _Start
    dialog_history: Many[_Message]
    planner_path: Viewpoints = ()
    player_path: Viewpoints = ()
    end_panos: Viewpoints = ()


class _Prediction(Record):
    inst_idx: Id = Field(validation_alias=AliasChoices("inst_idx", "instr_id"))
    trajectory: Walk


_EPISODES = TypeAdapter(Many[_Instance])
_PREDICTIONS = TypeAdapter(Many[_Prediction])


@dataclass(kw_only=True, eq=False)
class NDH(NavigationTask[NDHEpisode]):
    """The main metric is progress towards the goal room. The others are measured against the `reference` path."""

    name: ClassVar[str] = "ndh"

    reference: Literal["trusted", "planner", "player"] = "trusted"

    def _parse(self, records: Any, source: str, split: str) -> Iterator[NDHEpisode]:
        for record in conform(_EPISODES, records, source, "a list of NDH instances"):
            planner, player = record.planner_path, record.player_path
            trusted = player if planner and planner[-1] in player[1:] else planner
            yield NDHEpisode(
                id=record.inst_idx,
                scene=record.scan,
                split=split,
                instruction=goal_room_hint(record.target),
                history=_turns(record.dialog_history),
                start=record.start_pano.pano,
                heading_rad=record.start_pano.heading,
                goals=record.end_panos,
                reference={"trusted": trusted, "planner": planner, "player": player}[self.reference],
                planner_goal=planner[-1] if planner else None,
            )

    def _places_named(self, episode: NDHEpisode) -> Sequence[str]:
        return (*super()._places_named(episode), episode.planner_goal or episode.start)

    def _invent(self, draft: Draft) -> NDHEpisode | None:
        """The dialog of a navigator who has followed the oracle, one stretch a turn, part of the way to the room."""
        if (search := invent_room_search(draft)) is None:
            return None
        graph = draft.site.graph
        route = graph.path(search.start, graph.nearest(search.start, search.goals))
        stretches = [route[first : first + _PLANNER_STEPS + 1] for first in range(0, len(route) - 1, _PLANNER_STEPS)]
        heading_rad, history = draft.any_heading_rad(), []
        for number, stretch in enumerate(stretches[: draft.rng.randint(1, len(stretches))]):
            if number:
                heading_rad = draft.heading_at_end_rad(stretches[number - 1])
            question = f"{draft.description(stretch[0], heading_rad)} {draft.rng.choice(_QUESTIONS)}"
            history.append(Turn(question, draft.directions(stretch, heading_rad)))
        reference = draft.names(stretch)
        return NDHEpisode(
            id=str(draft.number),
            scene=draft.scene,
            split=draft.split,
            instruction=goal_room_hint(search.target),
            history=tuple(history),
            start=reference[0],
            heading_rad=heading_rad,
            goals=draft.names(search.goals),
            reference=reference,
            planner_goal=reference[-1],
        )

    def prepare(self, episodes: Sequence[NDHEpisode]) -> Mapping[str, str]:
        return {**super().prepare(episodes), "reference": self.reference}

    def _expert_goals(self, episode: NDHEpisode, site: Site) -> list[int]:
        return [site.numbers[name] for name in episode.reference[-1:] or episode.goals]

    def measure(self, episode: NDHEpisode, trajectory: Trajectory) -> Scores:
        site = self._layout(episode)
        from_walk_m = site.graph.distances[places_of(site, trajectory)]
        (scores,) = measure_following([episode], [trajectory], self._houses.layout)
        if episode.goals:
            to_room_m = from_walk_m[:, [site.numbers[name] for name in episode.goals]].min(axis=1)
            scores["gp"] = float(to_room_m[0] - to_room_m[-1])
        if episode.planner_goal:
            nearest_m = from_walk_m[:, site.numbers[episode.planner_goal]].min()
            scores["opsr"] = float(not failed(trajectory) and nearest_m < metrics.SUCCESS_RADIUS_M)
        return scores

    def _parse_predictions(self, value: Any, file: Path, episodes: Sequence[NDHEpisode]) -> list[Trajectory]:
        predictions = conform(_PREDICTIONS, value, file, "a list of {inst_idx, trajectory}")
        walks = in_order_of(episodes, ((each.inst_idx, each.trajectory) for each in predictions), file)
        return [Trajectory(self._checked_walk(*pair, file)) for pair in zip(episodes, walks, strict=True)]

    def submission(self, played: Sequence[tuple[Episode, Trajectory]]) -> object:
        return [
            {"inst_idx": official_number(episode.id), "trajectory": simulator_steps(trajectory)}
            for episode, trajectory in played
        ]


def _turns(messages: Iterable[_Message]) -> tuple[Turn, ...]:
    """Messages as turns. Those that one player sent in a row are joined."""
    turns: list[tuple[list[str], list[str]]] = []
    for message in messages:
        asking = message.role == "navigator"
        if not turns or (asking and turns[-1][1]):
            turns.append(([], []))
        turns[-1][0 if asking else 1].append(message.message.strip())
    return tuple(Turn(" ".join(questions), " ".join(answers)) for questions, answers in turns)
