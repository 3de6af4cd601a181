"""What the courses of the dialog parts share: their settings, and how a network begins."""

import random
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import BaseModel, Field, PositiveFloat, PositiveInt, ValidationError

from askway.core import InputError
from askway.learning import Header, feature_size
from askway.training._course import Course, Material, Preset, given
from askway.worlds import Site

_Config = TypeVar("_Config", bound=BaseModel)


class Regime(NamedTuple):
    size: Mapping[str, Any]
    steps: int
    batch: int
    learning_rate: float
    pretraining: float


class DialogCourse(Course):
    """Settings that are left out are the preset's.

    Args:
        pretraining: The share of the steps that is spent on generated text alone, in the same houses. With 0 there
            is none, as when weights are given.
    """

    model: ClassVar[str]
    regimes: ClassVar[Mapping[Preset, Regime]]

    def __init__(
        self,
        steps: PositiveInt | None = None,
        batch: Annotated[int, Field(ge=1, le=4096)] | None = None,
        learning_rate: PositiveFloat | None = None,
        pretraining: Annotated[float, Field(ge=0, le=1)] | None = None,
        width: int | None = None,
        layers: int | None = None,
        dropout: float | None = None,
    ) -> None:
        self._chosen = given(steps=steps, batch=batch, learning_rate=learning_rate, pretraining=pretraining)
        self._size = given(width=width, layers=layers, dropout=dropout)

    def prepare(self, material: Material) -> None:
        usual = self.regimes[material.preset]
        self._regime = (usual._replace(pretraining=0) if material.start else usual)._replace(**self._chosen)
        self.steps, self.learning_rate = self._regime.steps, self._regime.learning_rate
        self._material = material
        self._sites: list[Site] = list(dict.fromkeys(map(material.task.site_of, material.taught)))
        if material.start and self._size:
            raise InputError(f"{material.start} fixes the network's size. Leave out {min(self._size)} or --weights.")
        # Generated text is made from what the navigator sees, which must be words.
        self._can_generate = not feature_size(self._sites[0].navigator_sights[0])
        if not self._can_generate and self._chosen.get("pretraining"):
            raise InputError("Pretraining needs --sight captions or labels. On features, use --set pretraining=0.")

    def header(self) -> Header:
        config, words = self.network.config.model_dump(), self.network.vocabulary.words
        return Header(model=self.model, config=config, vocabulary=words, sight=self._material.sight)

    def _config(self, kind: type[_Config], /, **fixed: object) -> _Config:
        try:
            return kind(**{**self._regime.size, **self._size, **fixed})
        except ValidationError as error:
            raise InputError(f"The network's size will not do: {error.errors()[0]['msg']}. Check --set.") from None

    def _is_pretraining(self, step: int) -> bool:
        return self._can_generate and step < self._regime.pretraining * self.steps

    def _some_sites(self, count: int, rng: random.Random) -> Sequence[Site]:
        return rng.choices(self._sites, k=count if self._can_generate else 0)

    def _check_has(self, *lessons: Sequence[object]) -> None:
        if not all(lessons):
            raise InputError(
                f"{self.model} finds nothing to learn from: these episodes have no human dialog, and none can be "
                "generated from features. Give RAIN-Segment, or use --sight captions or labels."
            )
