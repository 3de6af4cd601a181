"""People in the street who give directions, each in their own style and not always rightly."""

from askway.guides.passers_by._guide import PassersBy
from askway.guides.passers_by._reliability import DEFAULT_RATES, Rates, Reliability
from askway.guides.passers_by._style import Style

__all__ = ["DEFAULT_RATES", "PassersBy", "Rates", "Reliability", "Style"]
