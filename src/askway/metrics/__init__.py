"""Metrics, as pure functions of distances, counts and words. Rates are fractions."""

from askway.metrics._dialog import dialog_efficiency, localization_accuracy
from askway.metrics._overlap import bleu4, cider, rouge_l
from askway.metrics._path import SUCCESS_RADIUS_M, cls, ndtw, spl

__all__ = [
    "SUCCESS_RADIUS_M",
    "bleu4",
    "cider",
    "cls",
    "dialog_efficiency",
    "localization_accuracy",
    "ndtw",
    "rouge_l",
    "spl",
]
