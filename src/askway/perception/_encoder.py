"""Turning images into the vectors that learned agents take."""

from collections.abc import Sequence

import numpy as np

from askway.models import Rgb
from askway.perception._loading import Vectors, once
from askway.perception._siglip import Siglip


class SiglipEncoder:
    """Gives SigLIP's unit vector for each image. The model, a name on the hub or a folder, loads on first use."""

    def __init__(self, name: str, device: str = "auto") -> None:
        self._name, self._device = name, device

    def __call__(self, images: Sequence[Rgb]) -> Vectors:
        # Never in eight bits, which only some processors use: a file's features must not depend on where it was made.
        return np.stack(once(Siglip, self._name, self._device, False).images(images))
