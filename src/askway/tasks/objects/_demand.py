"""Demand-driven navigation (Wang et al. 2023): find any object that meets a need."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Literal

from askway.core import InputError
from askway.formats import DataFolder, read_json
from askway.tasks._files import choose_split
from askway.tasks._generated import Draft, GeneratedHouses
from askway.tasks._task import EpisodeSet
from askway.tasks.objects._episode import ObjectEpisode, Wish
from askway.tasks.objects._generating import Dealer
from askway.tasks.objects._needs import DDN_TEST_FILE, ddn_needs, own_needs
from askway.tasks.objects._object_task import ObjectTask
from askway.tasks.objects._survey import Survey


@dataclass(kw_only=True, eq=False)
class Demand(ObjectTask):
    """Success is stopping within 1.5 m of any object that meets the need, where it could be seen."""

    name: ClassVar[str] = "demand"
    version: ClassVar[int] = 1
    range_m: ClassVar[float] = 1.5
    episodes_name_scenes: ClassVar[bool] = False

    _needs: Sequence[Wish] = field(default=(), init=False, repr=False)
    _unmet: Sequence[Wish] = field(default=(), init=False, repr=False)

    def read(self, file: Path, *, split: str | None = None) -> EpisodeSet[ObjectEpisode]:
        raise InputError(f"{file} holds sentences, for which a run makes episodes. Only that run can score them.")

    def draw(self, file: Path, *, split: str | None, seed: int, count: int) -> EpisodeSet[ObjectEpisode]:
        named = re.search(r"(?<![a-z])(train|val|test|unseen|small)(?![a-z])", file.name.lower())
        own_split = choose_split([named[1] if named else split or "unnamed"], split, file)
        return self._from_needs(ddn_needs(read_json(file), file), own_split, seed, count, "human")

    def generate(self, *, seed: int, count: int) -> EpisodeSet[ObjectEpisode]:
        if self.data is None:
            return self._from_needs(own_needs(), Draft.split, seed, count, "generated")
        if not self.data.is_dir():
            raise InputError(f"{self.data} is not a folder. Give a file of sentences with --episodes.")
        cure = "Give a file of sentences with --episodes, or leave out --data for Askway's own."
        found = DataFolder(self.data).require(DDN_TEST_FILE, None, cure)
        return self._from_needs(ddn_needs(found.json(), Path(str(found))), "test", seed, count, "human")

    @property
    def _in_houses(self) -> bool:
        return self.scene is None

    @cached_property
    def _houses(self) -> GeneratedHouses:
        return GeneratedHouses(with_belongings=True)

    def _own_labels(self, episodes: Sequence[ObjectEpisode]) -> dict[str, str]:
        labels = super()._own_labels(episodes)
        if self._needs:
            share, where = 1 - len(self._unmet) / len(self._needs), "these houses" if self._in_houses else "this scene"
            labels["needs"] = f"{share:.0%} of {len(self._needs)} can be met in {where}"
        return labels

    def _from_needs(
        self, needs: Sequence[Wish], split: str, seed: int, count: int, language: Literal["human", "generated"]
    ) -> EpisodeSet[ObjectEpisode]:
        self._needs = self._unmet = needs
        return self._generated(Dealer(needs, split=split, evenly=False), seed=seed, count=count, language=language)

    def _standard(self, scene: str) -> Survey:
        survey = super()._standard(scene)
        self._unmet = [need for need in self._unmet if not any(map(survey.is_detectable, survey.targets(need.kinds)))]
        return survey
