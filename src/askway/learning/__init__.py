"""The networks of learned agents and guides, and their weights on disk. It needs PyTorch: the extra `learn`."""

from importlib.util import find_spec

from askway.core import InputError

if not (find_spec("torch") and find_spec("safetensors")):
    raise InputError("Learned agents need PyTorch. Install the extra: pip install 'askway[learn]'")

from askway.learning._batches import Batch, Ragged
from askway.learning._config import NavigatorConfig
from askway.learning._encoders import Memory
from askway.learning._habits import BestStop
from askway.learning._layers import BARRED
from askway.learning._loading import load_navigator, new_navigator
from askway.learning._navigator import Decision, NavigatorNetwork
from askway.learning._panorama import OBJECT, VIEW, WAY, Panorama, feature_size, panorama_of
from askway.learning._suiting import check_sight
from askway.learning._vocabulary import END, MASK, UNKNOWN, Vocabulary, mirrored, text_for
from askway.learning._walk import Walk
from askway.learning._weights import WEIGHTS_FILE, DamagedWeights, Header, load_tensors, save_tensors, weights_file

__all__ = [
    "BARRED",
    "END",
    "MASK",
    "OBJECT",
    "UNKNOWN",
    "VIEW",
    "WAY",
    "WEIGHTS_FILE",
    "Batch",
    "BestStop",
    "DamagedWeights",
    "Decision",
    "Header",
    "Memory",
    "NavigatorConfig",
    "NavigatorNetwork",
    "Panorama",
    "Ragged",
    "Vocabulary",
    "Walk",
    "check_sight",
    "feature_size",
    "load_navigator",
    "load_tensors",
    "mirrored",
    "new_navigator",
    "panorama_of",
    "save_tensors",
    "text_for",
    "weights_file",
]
