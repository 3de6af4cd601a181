"""People in the street who give directions, each in their own style and not always rightly."""

from askway.guides.passers_by._guide import PassersBy

__all__ = [
    "PassersBy",
]
