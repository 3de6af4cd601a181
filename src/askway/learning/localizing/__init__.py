"""SCN and GCN: networks that rank the places of a house by how well some words fit them."""

from askway.learning.localizing._gazetteer import HEADINGS, Gazetteer, texts_of
from askway.learning.localizing._network import LocalizerConfig, LocalizerNetwork, load_localizer
from askway.learning.localizing._query import query_of, spelled

__all__ = [
    "HEADINGS",
    "Gazetteer",
    "LocalizerConfig",
    "LocalizerNetwork",
    "load_localizer",
    "query_of",
    "spelled",
    "texts_of",
]
