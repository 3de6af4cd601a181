"""Building a navigator, new or from its weights."""

from pathlib import Path

from askway.learning._config import NavigatorConfig
from askway.learning._duet import DuetNetwork
from askway.learning._etpnav import EtpNetwork
from askway.learning._hamt import HamtNetwork
from askway.learning._navigator import NavigatorNetwork
from askway.learning._vocabulary import Vocabulary
from askway.learning._weights import Header, filled, load_tensors

# BEVBert is DUET with the cells of its grid among the rows that the fine branch reads.
_NETWORKS = {"duet": DuetNetwork, "hamt": HamtNetwork, "etpnav": EtpNetwork, "bevbert": DuetNetwork}


def new_navigator(config: NavigatorConfig, vocabulary: Vocabulary) -> NavigatorNetwork:
    return _NETWORKS[config.kind](config, vocabulary)


def load_navigator(file: Path, *models: str) -> tuple[NavigatorNetwork, Header]:
    tensors, header = load_tensors(file, *models)
    config = header.config_as(NavigatorConfig, file)
    return filled(lambda: new_navigator(config, Vocabulary(header.vocabulary)), tensors, file, header.model), header
