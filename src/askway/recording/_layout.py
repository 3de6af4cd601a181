"""FreeAskWorld's folders and JSON files. A change to these models is a change to the stored format."""

import hashlib
import re
from typing import Annotated, Final, Literal

from pydantic import ConfigDict, Field, NonNegativeInt, PositiveFloat, TypeAdapter

from askway.core import Body, Label
from askway.formats import Many, Record, from_unity, to_unity, unity_heading, unity_rotation
from askway.formats.solo import Quaternion, Vector
from askway.geometry import Pose

FORMAT: Final = 1
SPLITS, CALIBRATION, MAPS = "DatasetSplit.json", "calibrated_sensor.json", "maps"
STORY, METRICS = "VLNData/VLNData.json", "Metrics/Metrics.json"
SOLO, POSES = "PerceptionData/solo", "PerceptionData/step_transform.json"
PANORAMAS, LABELS = "PerceptionData/Panorama", "PerceptionData/Labels"
# The authors' reader takes every other folder for an epoch.
UNFINISHED = f"{MAPS}/.unfinished"
CAMERAS = ("front", "right", "back", "left", "up", "down")
"""In the order of `cube_cameras`."""


def camera_id(name: str) -> str:
    return f"PanoCamera_{name}_Perception"


def folder_name(name: str) -> str:
    """A name may be any text. One that is not plain gets a hash, so that no two share a folder."""
    plain = re.sub(r"[^a-z0-9_-]+", "_", name.lower())[:80]
    return plain if plain == name else f"{plain}-{hashlib.sha256(ascii(name).encode()).hexdigest()[:8]}"


class _Stored(Record):
    model_config = ConfigDict(frozen=True, populate_by_name=True)


class Transform(_Stored):
    """A pose in Unity's frame."""

    position: Vector
    rotation: Quaternion

    @classmethod
    def of(cls, pose: Pose) -> "Transform":
        return cls(position=to_unity(pose.position).tolist(), rotation=unity_rotation(pose.heading))

    @property
    def pose(self) -> Pose:
        x, y, z = from_unity(self.position).tolist()
        return Pose(x, y, z, unity_heading(self.rotation))


class Talk(_Stored):
    """A question and its answer, spoken just before the move that follows `step`."""

    step: Annotated[NonNegativeInt, Field(alias="Step")]
    question: Annotated[str, Field(alias="Question")]
    answer: Annotated[str, Field(alias="Answer")]


class Details(_Stored):
    """What Askway adds to VLNData.json, under the key "Askway".

    Attributes:
        instruction: All that a navigator would begin with. In a town it includes the first directions.
        first_step: The step from which the instruction holds. Before it, the robot was looking for someone to ask.
        route: The reference path, in Unity's frame.
    """

    format: Annotated[Literal[1], Field(alias="Format")]
    task: Annotated[str, Field(alias="Task")]
    instruction: Annotated[str, Field(alias="Instruction")]
    first_step: Annotated[NonNegativeInt, Field(alias="InstructionStep")]
    dialog: Annotated[Many[Talk], Field(alias="Dialog")]
    route: Annotated[Many[Vector], Field(alias="ReferencePath")]
    body: Annotated[Body, Field(alias="Body")]
    depth_range_m: Annotated[tuple[float, PositiveFloat], Field(alias="DepthRange")]
    credits: Annotated[Many[str], Field(alias="Credits")]


class Story(_Stored):
    """VLNData.json. The types of the authors' values are unconfirmed, so times may also be text."""

    episode: Annotated[str, Field(alias="EpisodeID")] = ""
    trajectory: Annotated[str, Field(alias="TrajectoryID")] = ""
    scene: Annotated[str, Field(alias="SceneID")] = ""
    span_s: Annotated[float | str | None, Field(alias="TimeSpan")] = None
    hour: Annotated[float | str | None, Field(alias="StartTimeOfDay")] = None
    weather: Annotated[str | None, Field(alias="WeatherTypeName")] = None
    details: Annotated[Details | None, Field(alias="Askway")] = None


TRANSFORMS = TypeAdapter(dict[NonNegativeInt, Transform])
SEEN = TypeAdapter(Annotated[list[Many[Label]], Field(min_length=len(CAMERAS), max_length=len(CAMERAS))])
