"""Metrics, as pure functions of distances, counts and words. Rates are fractions."""

from askway.metrics._dialog import code_in, dialog_efficiency, localization_accuracy, plain_speech
from askway.metrics._overlap import bleu4, cider, rouge_l
from askway.metrics._path import SUCCESS_RADIUS_M, cls, ndtw, spl

__all__ = [
    "SUCCESS_RADIUS_M",
    "bleu4",
    "cider",
    "cls",
    "code_in",
    "dialog_efficiency",
    "localization_accuracy",
    "ndtw",
    "plain_speech",
    "rouge_l",
    "spl",
]
