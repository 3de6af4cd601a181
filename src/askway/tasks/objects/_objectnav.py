"""ObjectNav (Batra et al. 2020): find any object of a category."""

import difflib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from askway.core import InputError
from askway.tasks._generated import GeneratedHouses
from askway.tasks._task import EpisodeSet
from askway.tasks.objects._categories import HM3D_CATEGORIES, category_wish, is_one_of, known_categories, plain
from askway.tasks.objects._episode import ObjectEpisode
from askway.tasks.objects._episode_files import read_episodes
from askway.tasks.objects._generating import Dealer
from askway.tasks.objects._object_task import ObjectTask
from askway.worlds import true_names
from askway.worlds.houses import OBJECT_KINDS


@dataclass(kw_only=True, eq=False)
class ObjectNav(ObjectTask):
    """Success is stopping within 1 m of any object of the category, where it could be seen by turning and tilting.

    Attributes:
        categories: Those to ask for, with commas between, in place of HM3D's six or all of a file's.
    """

    name: ClassVar[str] = "objectnav"
    version: ClassVar[int] = 1
    range_m: ClassVar[float] = 1.0

    categories: str | None = None

    def read(self, file: Path, *, split: str | None = None) -> EpisodeSet[ObjectEpisode]:
        if self.data is None:
            raise InputError(f"The episodes in {file} need their meshes. Add --data DIR (see docs/objectnav.md).")
        self._refuse_settings("an --episodes file", "scene", "start", "furniture")
        episodes = read_episodes(file, split=split)
        if self.categories is not None:
            episodes = _asking_for(self._categories(), episodes, file)
        episodes = self._walkable_ones(episodes, file)
        # Episodes share their long lists of view points, so each list is hashed once.
        lists = {(each.scene, each.kinds): each.listed for each in episodes}
        fingerprint = self._fingerprint([replace(each, listed=()) for each in episodes], list(lists.values()))
        return EpisodeSet(episodes=tuple(episodes), fingerprint=fingerprint, language="generated")

    def generate(self, *, seed: int, count: int) -> EpisodeSet[ObjectEpisode]:
        if self.data is not None:
            raise InputError(f"--data {self.data} needs --episodes FILE. Leave out both to generate episodes.")
        wishes = list(dict.fromkeys(map(category_wish, self._categories())))
        if self.scene and self.categories:
            self._refuse_absent(self.scene.name)
        return self._generated(Dealer(wishes, evenly=not self.scene), seed=seed, count=count, language="generated")

    @cached_property
    def _houses(self) -> GeneratedHouses:
        """Only a category that furnished houses lack, such as mug, brings in people's belongings."""
        kinds = (category_wish(category).kinds for category in self._categories())
        return GeneratedHouses(with_belongings=any(set(each).isdisjoint(OBJECT_KINDS) for each in kinds))

    def _refuse_absent(self, scene: str) -> None:
        names = sorted({naming[0] for naming in true_names(self._venue(scene).scene) if naming})
        for category in self._categories() if names else ():
            if not any(is_one_of(name, category_wish(category).kinds) for name in names):
                raise InputError(f"There is no category {category!r} in {scene}. It has: {', '.join(names[:40])}.")

    def _categories(self) -> list[str]:
        if self.categories is None:
            return list(HM3D_CATEGORIES)
        if not (names := [plain(name) for name in self.categories.split(",") if plain(name)]):
            raise InputError("The setting categories is empty. Name some, as in --set categories=chair,bed.")
        known = known_categories()
        for name in names if self._in_houses else ():
            if name not in known:
                hint = "".join(f" Did you mean {close}?" for close in difflib.get_close_matches(name, known, n=1))
                raise InputError(f"There is no category {name!r} in generated houses.{hint} See docs/objectnav.md.")
        return names


def _asking_for(categories: list[str], episodes: list[ObjectEpisode], file: Path) -> list[ObjectEpisode]:
    wanted, present = {category_wish(name).kinds: name for name in categories}, {each.kinds for each in episodes}
    if absent := [name for kinds, name in wanted.items() if kinds not in present]:
        raise InputError(f"{file} has no episode in the category {absent[0]!r}. Leave out the setting categories.")
    return [each for each in episodes if each.kinds in wanted]
