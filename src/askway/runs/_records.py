"""What a run folder stores. A change to these models is a change to the stored format."""

import math
import re
from collections.abc import Collection, Mapping
from typing import Annotated, Final, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, model_validator

from askway.core import Trajectory, Turn
from askway.geometry import PlaceGraph
from askway.models import Usage
from askway.scenes import Credit
from askway.tasks import Chart, Episode, Scores
from askway.worlds import Outline

FORMAT: Final = 1
RecordKey = tuple[int, str, str]
"""A repeat's seed, a split and an episode's id."""

TOWN_NAME = re.compile(r"town-([0-9]{1,20})", re.IGNORECASE)

_Metres = Annotated[float, Field(ge=-1e6, le=1e6)]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Settings(_Stored):
    """All that the user chose and that can change a result. `set` holds the --set pairs as text.

    `task_defaults` are the task's settings that the agent asked for, where the user set none.
    """

    task: str
    agent: str
    guide: str
    model: str
    vision_model: str | None = None
    seed: int
    repeats: PositiveInt
    limit: PositiveInt | None
    split: str | None
    set: dict[str, str]
    task_defaults: dict[str, str] = {}


class Manifest(_Stored):
    """run.json. Resuming needs the same `settings`, `labels` and `fingerprints`; `sources` may have moved."""

    format: Literal[1]
    settings: Settings
    labels: dict[str, str]
    fingerprints: dict[str, str]
    episodes: PositiveInt
    sources: dict[str, str]
    versions: dict[str, str]

    @property
    def identity(self) -> dict[str, object]:
        return {
            **self.settings.model_dump(exclude={"set", "vision_model", "task_defaults"}),
            **{f"the agent's {key}": value for key, value in self.settings.task_defaults.items()},
            **{f"--set {key}": value for key, value in self.settings.set.items() if self.labels.get(key) != value},
            **self.labels,
            **{f"{name} fingerprint": digest for name, digest in self.fingerprints.items()},
        }


class KeyFrame(_Stored):
    """One picture of an episode's strip, taken at this index of its path. If `marked`, maps need a letter for it."""

    visit: NonNegativeInt
    caption: str
    marked: bool = False


class Record(_Stored):
    """A line of episodes.jsonl. `reference`, `goals` and `route` are its `Chart`'s; `seed` is that of the repeat."""

    id: str
    seed: int
    split: str
    scene: str
    scores: dict[str, float | list[float]]
    error: str | None = None
    traceback: str | None = None
    donor: str | None = None
    instruction: str
    history: tuple[Turn, ...] = ()
    reference: tuple[NonNegativeInt, ...] = ()
    goals: tuple[NonNegativeInt, ...] = ()
    route: tuple[tuple[_Metres, _Metres, _Metres], ...] = ()
    frames: tuple[KeyFrame, ...] | None = None
    usage: dict[str, Usage] | None = None
    trajectory: Trajectory

    @model_validator(mode="after")
    def _frames_lie_on_the_path(self) -> "Record":
        if not self.trajectory.path:
            raise ValueError("its path is empty")
        if any(frame.visit >= len(self.trajectory.path) for frame in self.frames or ()):
            raise ValueError("a frame was taken beyond the end of the path")
        return self

    @property
    def outcome(self) -> tuple[str, str]:
        """The outcome to filter by, and a few words on it."""
        if self.error:
            return "error", "raised an error"
        if hit := self.trajectory.path[-1].hit:
            return "failure", f"hit a {hit}"
        if "sr" not in self.scores and "acc_3m" in self.scores:
            return ("success", "located within 3 m") if self.scores["acc_3m"] else ("failure", "located elsewhere")
        if "sr" not in self.scores:
            return "unscored", "no score for success"
        if self.scores["sr"]:
            return "success", "reached the goal"
        if self.scores.get("osr"):
            return "failure", "passed the goal"
        return "failure", "stopped elsewhere" if self.trajectory.stopped else "never stopped"

    @property
    def key(self) -> RecordKey:
        return self.seed, self.split, self.id

    @property
    def episode(self) -> Episode:
        return Episode(
            id=self.id, scene=self.scene, split=self.split, instruction=self.instruction, history=self.history
        )


class Played(NamedTuple):
    """A record, with what the folder keeps beside it: frames as one WebP, its scene's credits, a journal, tracks."""

    record: Record
    strip: bytes = b""
    credits: tuple[Credit, ...] = ()
    journal: bytes = b""
    tracks: bytes = b""


class Credits(_Stored):
    """credits.json: whose models are in the scenes that were played."""

    credits: tuple[Credit, ...] = ()


class Scene(_Stored):
    """A line of scenes.jsonl: enough of a house or a town to draw it."""

    scene: str
    positions: Annotated[list[tuple[_Metres, _Metres, _Metres]], Field(min_length=1)]
    edges: list[tuple[NonNegativeInt, NonNegativeInt]]
    outlines: tuple[Outline, ...] = ()

    @model_validator(mode="after")
    def _edges_join_places(self) -> "Scene":
        if any(max(edge) >= len(self.positions) for edge in self.edges):
            raise ValueError("an edge ends at a place that the house lacks")
        return self

    @classmethod
    def of(cls, name: str, chart: Chart) -> "Scene":
        graph = chart.graph
        return cls(scene=name, positions=graph.positions.tolist(), edges=graph.edges.tolist(), outlines=chart.outlines)

    def graph(self) -> PlaceGraph:
        return PlaceGraph(self.positions, self.edges)


def errand_and_directions(record: Record, shop: str) -> tuple[str, str]:
    """In a town, the instruction's two parts: what the robot is sent for, and what a passer-by said of the way."""
    errand = f"Find {shop}."
    if not record.instruction.startswith(errand):
        return record.instruction, ""
    return errand, record.instruction.removeprefix(errand).strip()


def scene_kind(names: Collection[str]) -> Literal["house", "town"]:
    """What tables call these scenes."""
    return "town" if names and all(TOWN_NAME.fullmatch(name) for name in names) else "house"


def defined_scores(scores: Mapping[str, float | list[float]]) -> Scores:
    """The scores as plain floats. NaN and infinity mean that a metric has no value here, and are left out."""
    kept: Scores = {}
    for key, value in scores.items():
        if isinstance(value, list):
            kept[key] = [float(each) for each in value if math.isfinite(each)]
        elif math.isfinite(value):
            kept[key] = float(value)
    return kept
