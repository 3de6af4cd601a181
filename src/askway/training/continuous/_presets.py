"""The sizes of ETPNav and BEVBert, and how long each is trained."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from askway.training._course import Preset


class Schedule(NamedTuple):
    """`episodes` are generated if none are given, and `routes` more are walked in each of their houses."""

    size: Mapping[str, Any]
    steps: int
    batch: int
    learning_rate: float
    predictor: float
    pretraining: float
    episodes: int
    routes: int


# Directions in a town have up to 250 words.
_SMALL = {"panorama_layers": 1, "max_words": 200}
_TINY = _SMALL | {"width": 32, "heads": 2, "hidden": 32, "max_decisions": 7}
_PAPER = {"width": 768, "heads": 12, "hidden": 3072, "text_layers": 9, "panorama_layers": 2, "cross_layers": 4}

SCHEDULES: Mapping[Preset, Schedule] = {
    "tiny": Schedule(_TINY, 40, 4, 5e-3, 0.5, 0.5, 10, 0),
    "small": Schedule(_SMALL, 4000, 16, 2e-3, 0.4, 0.2, 500, 40),
    "paper": Schedule(_PAPER | {"recurrent": False, "max_words": 200}, 150_000, 32, 5e-5, 0.2, 0.8, 5000, 40),
}
FINE_TUNING: Mapping[Preset, Schedule] = {
    "tiny": SCHEDULES["tiny"]._replace(pretraining=0),
    "small": SCHEDULES["small"]._replace(steps=3000, batch=8, predictor=0.9, pretraining=0),
    "paper": SCHEDULES["paper"]._replace(steps=30_000, predictor=0.5, pretraining=0),
}
