"""Giving and understanding directions through a town."""

from askway.language.streets._directions import Mark, StreetDirections, StreetLeg

__all__ = ["Mark", "StreetDirections", "StreetLeg"]
