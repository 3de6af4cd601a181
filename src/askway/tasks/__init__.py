"""The benchmarks: each has episodes, rules, metrics and a submission format."""

from askway.tasks._dialnav import DialNavEpisode
from askway.tasks._house_store import HouseStore
from askway.tasks._stock import DATA_KINDS, DATA_SOURCES, Stock, take_stock
from askway.tasks._task import GENERATED_EPISODES, Chart, Episode, EpisodeSet, Scenery, Scores, Task

TASKS = {
    "dialnav": "askway.tasks._dialnav_worlds:DialNav",
    "r2r": "askway.tasks._r2r:R2R",
    "reverie": "askway.tasks._reverie:Reverie",
    "ndh": "askway.tasks._ndh:NDH",
    "way": "askway.tasks._way:WhereAreYou",
    "vlnce": "askway.tasks.vlnce:Vlnce",
    "objectnav": "askway.tasks.objects:ObjectNav",
    "demand": "askway.tasks.objects:Demand",
    "inquiry": "askway.tasks.inquiry:Inquiry",
}

__all__ = [
    "DATA_KINDS",
    "DATA_SOURCES",
    "GENERATED_EPISODES",
    "TASKS",
    "Chart",
    "DialNavEpisode",
    "Episode",
    "EpisodeSet",
    "HouseStore",
    "Scenery",
    "Scores",
    "Stock",
    "Task",
    "take_stock",
]
