"""DialNav (Han et al. 2025): find the goal room from a vague hint, by talking to a remote guide."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import AliasChoices, Field, NonNegativeInt, TypeAdapter, model_validator

from askway import metrics
from askway.core import Exchange, InputError, Trajectory, Turn, Visit
from askway.formats import Many, Record, conform
from askway.tasks._files import Id, Viewpoints, Walk, in_order_of, is_dict_of_splits, official_number
from askway.tasks._generated import Draft
from askway.tasks._house_task import HouseEpisode, failed, why_unusable
from askway.tasks._navigation import NavigationTask, length_m, places_of
from askway.tasks._room_search import goal_room_hint, invent_room_search, target_in
from askway.tasks._task import Chart, Episode, EpisodeSet, Scores
from askway.worlds import Knowledge

# The official runner's value, which is not quite pi.
_START_HEADING_RAD = 3.14


@dataclass(frozen=True, kw_only=True)
class DialNavEpisode(HouseEpisode):
    """`human_effort` is how many turns the human pair took and how many places they passed, where that is known.

    `next_asked_at` is where the human navigator of a segment asked the next question, if they did.
    """

    human_effort: tuple[int, int] | None = None
    next_asked_at: str | None = None

    def as_rain(self) -> dict[str, Any]:
        """The fields of RAIN's layout that say what the task is, but for its id."""
        task = {"split": self.split, "scan": self.scene, "target": target_in(self.instruction)}
        return task | {"start_pano": self.start, "start_heading": self.heading_rad, "end_panos": list(self.goals)}


@dataclass(frozen=True, kw_only=True)
class RespokenEpisode(DialNavEpisode):
    """It begins where two people said `human_turn`. The players never hear that, and are compared with it."""

    human_turn: Turn


class _HumanTurn(Record):
    q: str | None = None
    a: str | None = None
    nav_idx: int | None = None


class _PlacedTurn(_HumanTurn):
    nav_idx: NonNegativeInt


class _Rain(_HumanTurn):
    """A record of any of RAIN's layouts. A segment's own `q` and `a` are the last turn before it."""

    instr_id: Id = Field(validation_alias=AliasChoices("instr_id", "episode_idx"))
    split: str | None = None
    scan: str
    target: str = Field(min_length=1)
    start_pano: str
    start_heading: float | None = Field(None, validation_alias=AliasChoices("start_heading", "heading"))
    end_panos: Viewpoints | None = None
    nav_trajectory: list[Any] | None = None
    dialog: list[Any] | None = None
    turns_before: NonNegativeInt | None = Field(None, alias="_chat_idx")
    full_dialog: Many[_HumanTurn] | None = Field(None, alias="_full_dialog")
    full_trajectory: Viewpoints = Field((), alias="_full_trajectory")

    @model_validator(mode="before")
    @classmethod
    def _lift_meta(cls, record: Any) -> Any:
        return record["meta"] | record if isinstance(record, dict) and isinstance(record.get("meta"), dict) else record

    def next_asked_at(self) -> str | None:
        later = (self.full_dialog or [])[self.turns_before :] if self.turns_before is not None else []
        at = later[0].nav_idx if later else None
        return self.full_trajectory[at] if at is not None and 0 <= at < len(self.full_trajectory) else None

    def history(self) -> tuple[Turn, ...]:
        known = self.full_dialog and self.turns_before is not None
        turns = (self.full_dialog or [])[: self.turns_before] if known else [self]
        return tuple(Turn(turn.q or "", turn.a or "") for turn in turns if turn.q or turn.a)


class _PredictedTurn(Record):
    nav_idx: NonNegativeInt = 0
    question: str | None = None
    answer: str | None = None
    viewpoint: str
    localized_viewpoint: str | None = None


class _Prediction(Record):
    instr_id: Id
    scan: str | None = None
    path: Walk
    dialog: Many[_PredictedTurn] | None = None


_EPISODES = TypeAdapter(Many[_Rain])
_PREDICTIONS = TypeAdapter(Many[_Prediction])
_PLACED_TURNS = TypeAdapter(Many[_PlacedTurn])


@dataclass(kw_only=True, eq=False)
class GraphDialNav(NavigationTask[DialNavEpisode]):
    """The task as it is published, on a graph of viewpoints."""

    name: ClassVar[str] = "dialnav"
    default_guide: ClassVar[str] = "remote"

    knowledge: Knowledge = "split"
    respeak: Literal["no", "alone", "in_context"] = "no"

    def generate(self, *, seed: int, count: int) -> EpisodeSet[DialNavEpisode]:
        if self.respeak != "no":
            raise InputError(f"respeak={self.respeak} needs people's dialogs. Give RAIN's with --episodes and --data.")
        return super().generate(seed=seed, count=count)

    def _parse(self, records: Any, source: str, split: str) -> Iterator[DialNavEpisode]:
        pairs = list(self._read_records(records, source, split))
        if self.respeak == "no":
            return (episode for _, episode in pairs)
        respoken = [each for record, episode in pairs for each in _respoken(record, episode, source)]
        if pairs and not respoken:
            raise InputError(f"{source} has no human dialog for respeak={self.respeak}. Leave that setting out.")
        return (replace(episode, history=()) if self.respeak == "alone" else episode for episode in respoken)

    def _read_records(self, records: Any, source: str, split: str) -> Iterator[tuple[_Rain, DialNavEpisode]]:
        for record in conform(_EPISODES, records, source, "a list of RAIN or RAIN-Segment episodes"):
            human_played = record.nav_trajectory and record.dialog is not None
            episode = DialNavEpisode(
                id=record.instr_id,
                scene=record.scan,
                split=record.split or split,
                instruction=goal_room_hint(record.target),
                history=record.history(),
                start=record.start_pano,
                heading_rad=_START_HEADING_RAD if record.start_heading is None else record.start_heading,
                goals=record.end_panos or (),
                human_effort=(len(record.dialog or ()), len(record.nav_trajectory or ())) if human_played else None,
                next_asked_at=record.next_asked_at(),
            )
            yield record, episode

    def _invent(self, draft: Draft) -> DialNavEpisode | None:
        if (search := invent_room_search(draft)) is None:
            return None
        return DialNavEpisode(
            id=str(draft.number),
            scene=draft.scene,
            split=draft.split,
            instruction=goal_room_hint(search.target),
            start=draft.site.names[search.start],
            heading_rad=draft.any_heading_rad(),
            goals=draft.names(search.goals),
        )

    def measure(self, episode: DialNavEpisode, trajectory: Trajectory) -> Scores:
        if not episode.goals:
            return {}
        site = self._layout(episode)
        walk, reference = places_of(site, trajectory), self._shortest_path(episode)
        goals = [site.numbers[name] for name in episode.goals]
        to_room_m = site.graph.distances[walk][:, goals].min(axis=1).tolist()
        gaps = site.graph.distances[reference][:, walk]
        shortest_m, walked_m, counts = to_room_m[0], length_m(site, walk), not failed(trajectory)
        success = float(counts and to_room_m[-1] == 0)
        ndtw = float(metrics.ndtw(gaps))
        scores: Scores = {
            "sr": success,
            "osr": float(counts and min(to_room_m) == 0),
            # The official evaluator gives 0 to a segment that starts inside the goal room.
            "spl": float(metrics.spl(success, shortest_m, walked_m)) if shortest_m else 0.0,
            "ne": to_room_m[-1],
            "tl": walked_m,
            "gp": shortest_m - to_room_m[-1],
            "ndtw": ndtw,
            "sdtw": success * ndtw,
            "cls": float(metrics.cls(gaps, shortest_m, walked_m)),
            "nsc": float(len(walk) - 1),
            "dtc": float(len(trajectory.dialog)),
            "le": [
                error_m
                for turn in trajectory.dialog
                if turn.located_at and math.isfinite(error_m := site.between(turn.asked_at, turn.located_at))
            ],
            "gt_lengths": float(int(shortest_m)),
        }
        if episode.human_effort:
            efficiency = metrics.dialog_efficiency(len(trajectory.dialog), *episode.human_effort)
            scores |= {"dialog_efficiency": efficiency, "challenge_score": success * efficiency}
        return scores

    def chart(self, episode: DialNavEpisode) -> Chart:
        return replace(super().chart(episode), reference=tuple(self._shortest_path(episode) if episode.goals else ()))

    def _shortest_path(self, episode: DialNavEpisode) -> list[int]:
        site = self._layout(episode)
        start = site.numbers[episode.start]
        return site.graph.path(start, site.graph.nearest(start, [site.numbers[name] for name in episode.goals]))

    def _parse_predictions(self, value: Any, file: Path, episodes: Sequence[DialNavEpisode]) -> list[Trajectory]:
        found: dict[str, _Prediction] = {}
        for split in dict.fromkeys(episode.split for episode in episodes):
            records, source = _records_of_split(value, split, file)
            predictions = conform(_PREDICTIONS, records, source, "a list of {instr_id, path, dialog}")
            wanted = [episode for episode in episodes if episode.split == split]
            ordered = in_order_of(wanted, ((each.instr_id, each) for each in predictions), source)
            found |= {prediction.instr_id: prediction for prediction in ordered}
        return [self._trajectory(episode, found[episode.id], file) for episode in episodes]

    def _trajectory(self, episode: DialNavEpisode, prediction: _Prediction, file: Path) -> Trajectory:
        if prediction.scan not in (None, episode.scene):
            raise InputError(
                f"{file}, episode {episode.id}: its scan is {prediction.scan}, but the episode is in {episode.scene}. "
                "Check that --episodes is the split that was predicted."
            )
        site = self._layout(episode)

        def visit(name: str) -> Visit:
            if problem := why_unusable(site, episode, name):
                raise InputError(f"{file}, episode {episode.id}, dialog: {problem}")
            return site.visits[name]

        path = self._checked_walk(episode, prediction.path, file)
        dialog = tuple(
            Exchange(
                turn.question or "",
                turn.answer or "",
                turn.nav_idx,
                visit(turn.viewpoint),
                None if turn.localized_viewpoint is None else visit(turn.localized_viewpoint),
            )
            for turn in prediction.dialog or ()
        )
        return Trajectory(path, dialog)

    def submission(self, played: Sequence[tuple[Episode, Trajectory]]) -> object:
        splits: dict[str, list[object]] = {}
        for episode, trajectory in played:
            dialog = [
                {
                    "nav_idx": turn.decision,
                    "question": turn.question,
                    "answer": turn.answer,
                    "viewpoint": turn.asked_at.place,
                    "localized_viewpoint": turn.located_at and turn.located_at.place,
                }
                for turn in trajectory.dialog
            ]
            path = [visit.place for visit in trajectory.path]
            entry = {"instr_id": official_number(episode.id), "scan": episode.scene, "path": path, "dialog": dialog}
            splits.setdefault(episode.split, []).append(entry)
        return splits


def _respoken(record: _Rain, episode: DialNavEpisode, source: str) -> Iterator[RespokenEpisode]:
    """One episode for a segment's last turn, or for each turn of a whole game, with RAIN-Segment's id."""
    # The human pair's effort was for the whole game.
    common: dict[str, Any] = vars(episode) | {"human_effort": None}
    if episode.history:
        yield replace(RespokenEpisode(**common, human_turn=episode.history[-1]), history=episode.history[:-1])
        return
    source, walk = f"{source}, episode {episode.id}", record.nav_trajectory or []
    placed = conform(_PLACED_TURNS, record.dialog or [], source, "a dialog of {nav_idx, q, a}")
    turns = tuple(Turn(turn.q or "", turn.a or "") for turn in placed)
    for number, turn in enumerate(placed):
        if turn.nav_idx >= len(walk) or not isinstance(walk[turn.nav_idx], str):
            raise InputError(f"{source}: nav_trajectory has no viewpoint at nav_idx {turn.nav_idx}. Check the file.")
        respoken = RespokenEpisode(**common, human_turn=turns[number])
        yield replace(respoken, id=f"{episode.id}_{number + 1}", start=walk[turn.nav_idx], history=turns[:number])


def _records_of_split(value: Any, split: str, file: Path) -> tuple[Any, str]:
    """The predictions for a split, from the challenge's object of splits or a bare list, and how to name them."""
    if not is_dict_of_splits(value):
        return value, str(file)
    for name, records in value.items():
        if name.lower() == split.lower() or (split == "unnamed" and len(value) == 1):
            return records, f"{file}, split {name}"
    raise InputError(
        f"{file} is missing the episodes' split, {split}; it has {', '.join(list(value)[:5])}. "
        "Give --episodes and --split for one of those."
    )
