"""The sizes of navigators, and how long each is trained."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from askway.core import InputError
from askway.learning import NavigatorConfig
from askway.training._course import Preset


class Regime(NamedTuple):
    """`pretraining` is the share of the steps that it takes, and `houses` how many are generated for it."""

    size: Mapping[str, Any]
    steps: int
    batch: int
    learning_rate: float
    pretraining: float
    houses: int


# DUET's sizes, its batch and its rate of pretraining, with its 100,000 steps of that and 200,000 of fine-tuning.
_PAPER = {"width": 768, "heads": 12, "hidden": 3072, "text_layers": 9, "panorama_layers": 2, "cross_layers": 4}

REGIMES: Mapping[Preset, Regime] = {
    "tiny": Regime({"width": 32, "heads": 2, "hidden": 32, "max_decisions": 7}, 40, 8, 5e-3, 0.25, 0),
    "small": Regime({}, 6000, 48, 2e-3, 0.15, 20),
    "paper": Regime(_PAPER | {"recurrent": False, "max_words": 200}, 300_000, 32, 5e-5, 1 / 3, 900),
}


def navigator_config(**size: Any) -> NavigatorConfig:
    try:
        return NavigatorConfig(**size)
    except ValidationError as error:
        raise InputError(f"The network's size will not do: {error.errors()[0]['msg']}. Check --set.") from None
