"""A speaker in the manner of LANA: an encoder-decoder that puts a place or a route into words."""

from askway.learning.speaking._network import SpeakerConfig, SpeakerNetwork, load_speaker
from askway.learning.speaking._spelling import vocabulary_of
from askway.learning.speaking._subject import MOST_EDGES, Subject, place_subject, route_subject

__all__ = [
    "MOST_EDGES",
    "SpeakerConfig",
    "SpeakerNetwork",
    "Subject",
    "load_speaker",
    "place_subject",
    "route_subject",
    "vocabulary_of",
]
