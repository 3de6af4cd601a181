"""What Askway reads of a frame's JSON."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, PositiveFloat, TypeAdapter

from askway.formats._json import Many, Record
from askway.formats.solo._images import MAX_IMAGE_PX

TYPE_PREFIX = "type.unity.com/unity.solo."


def _within_folder(name: str) -> str:
    if not name.strip(".") or set(name) & set("/\\:\0"):
        raise ValueError("it must name a file in the same folder")
    return name


def _of_some_length(rotation: tuple[float, ...]) -> tuple[float, ...]:
    if not 1e-6 < max(map(abs, rotation)) < 1e6:
        raise ValueError("it is no rotation")
    return rotation


_FileName = Annotated[str, AfterValidator(_within_folder)]
_Metres = Annotated[float, Field(ge=-1e6, le=1e6)]
_Byte = Annotated[int, Field(ge=0, le=255)]
_Id = Annotated[int, Field(ge=0, lt=2**31)]
_Side = Annotated[int, Field(ge=1, le=MAX_IMAGE_PX)]
_Colour = tuple[_Byte, _Byte, _Byte, _Byte]
Vector = tuple[_Metres, _Metres, _Metres]
Quaternion = Annotated[tuple[float, float, float, float], AfterValidator(_of_some_length)]


class _Labelled(Record):
    instance: _Id = Field(alias="instanceId")
    category: str = Field(alias="labelName")


class FlatBox(_Labelled):
    origin: tuple[_Metres, _Metres]
    dimension: tuple[_Metres, _Metres]


class SolidBox(_Labelled):
    translation: Vector
    size: Vector
    rotation: Quaternion


class InstanceColour(_Labelled):
    colour: _Colour = Field(alias="color")


class ClassColour(Record):
    category: str = Field(alias="labelName")
    colour: _Colour = Field(alias="pixelValue")


class BoundingBox2D(Record):
    values: Many[FlatBox] = Field(default_factory=list)


class BoundingBox3D(Record):
    values: Many[SolidBox] = Field(default_factory=list)


class InstanceSegmentation(Record):
    filename: _FileName
    instances: Many[InstanceColour] = Field(default_factory=list)


class SemanticSegmentation(Record):
    filename: _FileName
    instances: Many[ClassColour] = Field(default_factory=list)


class Depth(Record):
    filename: _FileName
    strategy: str = Field("Depth", alias="measurementStrategy")


class Normal(Record):
    filename: _FileName


class CaptureRecord(Record):
    """Annotations are checked when they are asked for, by the class that is named as their type is."""

    id: str
    position: Vector
    rotation: Quaternion
    filename: _FileName
    dimension: tuple[_Side, _Side]
    matrix: tuple[PositiveFloat, float, float, float, PositiveFloat, float, float, float, float]
    annotations: Many[dict[str, Any]] = Field(default_factory=list)


class FrameRecord(Record):
    captures: Many[CaptureRecord]


class _Category(Record):
    name: str = Field("", alias="label_name")


class _Definition(Record):
    kind: str = Field(alias="@type")
    spec: Many[_Category] = Field(default_factory=list)


class DefinitionsRecord(Record):
    definitions: Many[_Definition] = Field(default_factory=list, alias="annotationDefinitions")


FRAME, DEFINITIONS = TypeAdapter(FrameRecord), TypeAdapter(DefinitionsRecord)
