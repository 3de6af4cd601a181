"""What ETPNav and BEVBert add to DUET's parts, so that they can walk in 3D."""

from askway.learning.continuous._ghosts import GhostWalk
from askway.learning.continuous._look import Look, look_of
from askway.learning.continuous._network import ContinuousConfig, ContinuousNetwork, load_continuous
from askway.learning.continuous._predictor import HORIZON_S, Prediction
from askway.learning.continuous._rows import CELL, FEATURES

__all__ = [
    "CELL",
    "FEATURES",
    "HORIZON_S",
    "ContinuousConfig",
    "ContinuousNetwork",
    "GhostWalk",
    "Look",
    "Prediction",
    "load_continuous",
    "look_of",
]
