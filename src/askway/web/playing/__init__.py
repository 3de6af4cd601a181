"""A study while it is served: who plays what, and the rules of each game. All of it runs on one event loop."""

from askway.web.playing._house_table import HouseTable
from askway.web.playing._lobby import Lobby
from askway.web.playing._requests import MOST_WORDS, Request
from askway.web.playing._studio import Studio
from askway.web.playing._table import Refused
from askway.web.playing._town_table import Towns

__all__ = ["MOST_WORDS", "HouseTable", "Lobby", "Refused", "Request", "Studio", "Towns"]
