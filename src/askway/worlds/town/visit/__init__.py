"""A robot in a town: what it sees, how it moves, whom it can ask, and the expert that it is measured against."""

from askway.worlds.town.visit._host import Host
from askway.worlds.town.visit._view import TownView
from askway.worlds.town.visit._walks import Walks, length_m
from askway.worlds.town.visit._world import SPEAKING_RANGE_M, Occasion, TownWorld

__all__ = ["SPEAKING_RANGE_M", "Host", "Occasion", "TownView", "TownWorld", "Walks", "length_m"]
