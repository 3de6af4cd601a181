"""Metrics, as pure functions of distances and counts. Rates are fractions."""

from askway.metrics._dialog import dialog_efficiency, localization_accuracy
from askway.metrics._path import SUCCESS_RADIUS_M, cls, ndtw, spl

__all__ = ["SUCCESS_RADIUS_M", "cls", "dialog_efficiency", "localization_accuracy", "ndtw", "spl"]
