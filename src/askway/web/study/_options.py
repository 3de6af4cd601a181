"""All that decides a study's episodes and rules. It is fixed when the study begins."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat


class Options(BaseModel):
    """The files may move, as long as they keep their names.

    Attributes:
        scene: A mesh to play in, with its `up` axis and the metres in its unit.
        town: The settings of the task `inquiry` and of its guide.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
    SETTINGS: ClassVar = ("minutes", "scene", "up", "scale", "furniture", "town_episodes")

    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    limit: Annotated[int, Field(ge=1, le=5000)] | None = None
    episodes: Path | None = None
    split: str | None = None
    data: Path | None = None
    minutes: Annotated[float, Field(gt=0, le=600)] = 22
    scene: Path | None = None
    up: Literal["y", "z"] | None = None
    scale: PositiveFloat = 1.0
    furniture: Path | None = None
    town_episodes: Annotated[int, Field(ge=1, le=1000)] = 20
    town: dict[str, str] = {}

    def changes_from(self, old: "Options") -> list[str]:
        before, now = (
            {key: value.name if isinstance(value, Path) else value for key, value in each} for each in (old, self)
        )
        before["data"], now["data"] = (each.data and "given" for each in (old, self))
        return [f"{key} was {before[key]} and is now {now[key]}" for key in now if before[key] != now[key]]
