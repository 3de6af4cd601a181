"""Turning pixels into labels and words, with real vision models."""

from askway.perception._describe import Description, describe
from askway.perception._encoder import SiglipEncoder
from askway.perception._perceiver import Perceiver
from askway.perception._sheet import contact_sheet

__all__ = ["Description", "Perceiver", "SiglipEncoder", "contact_sheet", "describe"]
