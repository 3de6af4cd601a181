"""An episode in a town, and what a guide is told of it."""

from dataclasses import dataclass
from typing import NamedTuple

from askway.core import Atlas, Briefing
from askway.tasks._task import Episode
from askway.tasks.inquiry._plans import junction_graph
from askway.worlds.town import Layout, Town
from askway.worlds.town.visit import Occasion

MAX_WORDS = 250


class TownKey(NamedTuple):
    """The arguments of `generate_town`."""

    seed: int
    layout: Layout
    size: int


@dataclass(frozen=True, kw_only=True)
class InquiryEpisode(Episode):
    """`goal` is the index of the `shop` among the town's landmarks, and `route` the shortest lawful walk to it."""

    town: TownKey
    occasion: Occasion
    shop: str
    goal: int
    route: tuple[tuple[float, float], ...]


def errand(shop_name: str) -> str:
    """How every instruction begins."""
    return f"Find {shop_name}."


def briefing(town: Town, goal: int, instruction: str = "") -> Briefing:
    return Briefing(Atlas(junction_graph(town), (), town.map), (goal,), instruction, max_words=MAX_WORDS, goal="shop")
