"""What a navigator does with its logits when it plays."""

from dataclasses import dataclass

import numpy as np

from askway.geometry import Floats
from askway.learning._walk import Walk


@dataclass
class BestStop:
    """The place at which it was surest of stopping, with the object that it would have named there."""

    chance: float = -1.0
    place: int = 0
    name: str | None = None

    def consider(self, walk: Walk, chances: Floats, object_logits: Floats) -> None:
        if chances[0] > self.chance:
            objects, rows = walk.panorama.objects, len(walk.panorama.kinds)
            best = int(np.argmax(object_logits[rows - len(objects) : rows])) if objects else None
            self.chance, self.place, self.name = float(chances[0]), walk.here, None if best is None else objects[best]
