"""VLN-CE (Krantz et al. 2020): follow directions in a 3D scene, step by step."""

from askway.tasks.vlnce._episode import RXR_PREFIX, VlnceEpisode
from askway.tasks.vlnce._vlnce import Vlnce

__all__ = ["RXR_PREFIX", "Vlnce", "VlnceEpisode"]
