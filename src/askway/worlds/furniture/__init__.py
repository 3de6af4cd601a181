"""Parametric models of every kind of object in a generated house, and procedural surfaces."""

from askway.worlds.furniture._models import furniture_model
from askway.worlds.furniture._surfaces import SURFACES, surface

__all__ = ["SURFACES", "furniture_model", "surface"]
