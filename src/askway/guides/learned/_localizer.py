"""Locating the navigator with SCN or GCN."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from askway.core import Atlas, Turn
from askway.geometry import Floats
from askway.learning import check_sight, weights_file
from askway.learning.localizing import Gazetteer, load_localizer


class _LearnedLocalizer:
    """In a dialog it goes by the last question alone, as DialNav's does."""

    is_trained = True
    _model: ClassVar[str]

    def __init__(self, localizer_weights: Path | None = None) -> None:
        self._file = weights_file(localizer_weights, self._model, "--set localizer_weights=")
        self._network, self._header = load_localizer(self._file, self._model)
        self.needs_words = not self._network.config.feature_size
        self._atlas: Atlas | None = None

    def reset(self, atlas: Atlas) -> None:
        if atlas is not self._atlas:
            check_sight(atlas.sights[0], self._network.config.feature_size, self._header, self._file)
            self._atlas, self._house = atlas, Gazetteer(atlas, self._network.vocabulary)

    def update(self, question: str) -> Floats:
        return self.belief_after([Turn(question, "")])

    def belief_after(self, dialog: Sequence[Turn]) -> Floats:
        return self._network.belief(self._house, dialog)


class ScnLocalizer(_LearnedLocalizer):
    _model = "scn"


class GcnLocalizer(_LearnedLocalizer):
    _model = "gcn"
