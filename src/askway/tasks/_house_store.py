"""Generated houses, packed. Making one takes longer than playing its episodes, so a run makes each only once."""

import pickle
import re
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from itertools import cycle

from cachetools import LRUCache

from askway.core import InputError
from askway.worlds.houses import HouseSite, generate_house, house_site, lived_in

_MOST_BYTES, _AHEAD = 256 * 2**20, 2


class HouseStore:
    """What is packed passes only between a run's own processes, and is never written to a file.

    Attributes:
        helpers: If it is given workers, they make the houses of a series.
    """

    def __init__(self, *, with_belongings: bool) -> None:
        self._with_belongings = with_belongings
        self._packed: LRUCache[str, bytes] = LRUCache(_MOST_BYTES, len)
        self.helpers: Sequence[Executor] = ()

    def site(self, scene: str) -> HouseSite:
        site: HouseSite = pickle.loads(zlib.decompress(self.packed(scene)))
        return site

    def packed(self, scene: str) -> bytes:
        if scene not in self._packed:
            self.keep(scene, _make(scene, self._with_belongings))
        return self._packed[scene]

    def keep(self, scene: str, packed: bytes) -> None:
        self._packed[scene] = packed

    def made_ahead(self, scenes: Iterator[str]) -> Iterator[str]:
        """The same series. While one is in use, the helpers make the next few."""
        if not (helpers := self.helpers):
            yield from scenes
        coming: deque[tuple[str, Future[bytes] | None]] = deque()
        try:
            for scene, helper in zip(scenes, cycle(helpers)):
                coming.append((scene, None))
                # A house whose helper has died is made here when it is needed.
                with suppress(BrokenExecutor):
                    coming[-1] = scene, helper.submit(_make, scene, self._with_belongings)
                if len(coming) == _AHEAD * len(helpers):
                    first, making = coming.popleft()
                    with suppress(BrokenExecutor):
                        self.keep(first, making.result() if making else self.packed(first))
                    yield first
        finally:
            for making in (each for _, each in coming if each):
                making.cancel()


def _make(scene: str, with_belongings: bool) -> bytes:
    if not re.fullmatch(r"house-[0-9]{1,20}", scene):
        raise InputError(f"{scene} is not a generated house. Add --data DIR (see docs/data.md).")
    house = generate_house(int(scene.removeprefix("house-")))
    return zlib.compress(pickle.dumps(house_site(lived_in(house) if with_belongings else house, "shared"), 5), 1)
