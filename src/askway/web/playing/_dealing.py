"""Which episode, or which instruction, someone gets next."""

import random
from collections import Counter
from collections.abc import Mapping

from askway.web.study import Person, Role, Store


def deal(
    store: Store, scenes: Mapping[str, str], kind: str, people: Mapping[Role, int], *, is_practice: bool
) -> str | None:
    """One of `scenes`' episodes that none of them has played, in a scene that is new to the navigator if possible.

    Of those it is the first that has been played least. Practice is dealt from the other end.
    """
    played = {game.episode for person in people.values() for game in store.games_of[person]}
    known = {scenes[game.episode] for game in store.games_of[people.get("navigator", 0)]}
    counted = (each for each in store.games.values() if each.kind == kind and not (each.is_practice or each.agent))
    counts = Counter(
        each.episode for each in counted if each.outcome in (None, "arrived", "missed") and not is_practice
    )
    fresh = [each for each in scenes if each not in played][:: -1 if is_practice else 1]
    # A town is so large that one walk does not give it away, and a practice need not be a test.
    is_known = known.__contains__ if kind == "house" and not is_practice else lambda scene: False
    return min(fresh, key=lambda each: (is_known(scenes[each]), counts[each]), default=None)


def next_item(store: Store, person: Person) -> int | None:
    """Each person has an order of their own, so that neither the system nor its place shows."""
    order = random.Random(f"items {person.id}").sample(list(store.items), len(store.items))
    return next((each for each in order if each not in store.marks[person.id]), None)
