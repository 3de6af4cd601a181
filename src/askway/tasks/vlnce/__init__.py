"""VLN-CE (Krantz et al. 2020): follow directions in a 3D scene, step by step."""

from askway.tasks.vlnce._vlnce import Vlnce

__all__ = ["Vlnce"]
