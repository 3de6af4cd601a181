"""Which games are kept, and the figures that the papers give of theirs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from askway.web.study import Game, Store

# DialNav's supplement J: its top 1% of detours and turns, and its lowest score. They were read again, and kept.
_DETOUR, _TURNS, _SCORE = 5.6, 6, 1
_MISSED = "the agent's one guess was wrong"
_DROPPED = {
    None: "under way",
    "timeout": "over the time limit",
    "left": "given up",
    "deserted": "a player disappeared",
    "fault": "technical fault",
}
# These are failures of the players. Leaving them out of a success rate would flatter it.
_LOST = (_DROPPED["timeout"], _DROPPED["left"], _MISSED)


def why_dropped(store: Store, game: Game) -> str:
    """Empty for a game that is kept. In a town, one that was lost in any way counts as a failure."""
    if any(store.people[each].has_withdrawn for each in game.people.values()):
        return "withdrawn"
    if game.is_practice or game.is_excluded:
        return "practice" if game.is_practice else "excluded"
    if game.kind != "house":
        return "" if "walk" in game.ending else _DROPPED.get(game.outcome, "")
    return _MISSED if game.outcome == "missed" else _DROPPED.get(game.outcome, "")


def group_of(game: Game) -> str:
    if game.kind != "house":
        return "town_asking" if game.kind == "town" else "town_alone"
    return "pairs" if not game.agent else "with_guide" if "navigator" in game.people else "with_agent"


def kept_games(store: Store) -> dict[str, list[Game]]:
    groups = defaultdict(list)
    for game in list(store.games.values()):
        if not why_dropped(store, game):
            groups[group_of(game)].append(game)
    return groups


def game_rows(store: Store, games: Iterable[Game]) -> list[dict[str, Any]]:
    return [
        {
            "game": game.id,
            "group": group_of(game),
            "episode": game.episode,
            **{
                role: store.people[game.people[role]].name if role in game.people else game.agent
                for role in ("navigator", "guide")
            },
            "outcome": game.outcome,
            "minutes": round(game.seconds(0) / 60, 2) if game.outcome else None,
            "turns": len(game.dialog),
            "guesses": len(game.guesses),
            "detour": _detour(game),
            "navigator_score": game.ratings.get("guide"),
            "guide_score": game.ratings.get("navigator"),
            "dropped": why_dropped(store, game),
            "review": _why_reviewed(game),
        }
        for game in games
    ]


def statistics_of(store: Store) -> dict[str, dict[str, float]]:
    """For each group that has games, its figures. Shares are from 0 to 1."""
    found = {
        name: _of_houses(games) if games[0].kind == "house" else _of_towns(games)
        for name, games in kept_games(store).items()
    }
    for name, firsts in _first_guesses(store).items():
        found.setdefault(name, {"episodes": 0}).update(
            {"with lost games: episodes": len(firsts), "with lost games: first guess: sr": fmean(firsts)}
        )
    marks = defaultdict(list)
    for _, item, *scores in kept_marks(store):
        marks[f"ratings of {store.items[item].system}"].append(scores)
    for name, own in sorted(marks.items()):
        found[name] = {
            "ratings": len(own),
            "relevance": fmean(each[0] for each in own),
            "rationality": fmean(each[1] for each in own),
        }
    dropped = Counter(why_dropped(store, game) for game in list(store.games.values()))
    return found | ({"dropped": {why: count for why, count in dropped.items() if why}} if set(dropped) - {""} else {})


def kept_marks(store: Store) -> list[tuple[int, int, int, int]]:
    """The person, the item, its relevance and its rationality."""
    kept = ((person, own) for person, own in store.marks.items() if not store.people[person].has_withdrawn)
    return [(person, item, *scores) for person, own in kept for item, scores in own.items()]


def _first_guesses(store: Store) -> dict[str, list[float]]:
    """Their successes in each group, in the games that are kept or were lost. To make none is a failure."""
    groups = defaultdict(list)
    for game in store.games.values():
        if game.kind == "house" and why_dropped(store, game) in ("", *_LOST):
            groups[group_of(game)].append(game.ending.get("scores", {}).get("sr", 0.0))
    return groups


def _detour(game: Game) -> float | None:
    return round(game.ending["walked_m"] / game.ending["shortest_m"], 2) if game.ending.get("shortest_m") else None


def _why_reviewed(game: Game) -> str:
    doubts = {
        "long detour": (_detour(game) or 0) >= _DETOUR,
        "many turns": len(game.dialog) >= _TURNS,
        "lowest score": _SCORE in game.ratings.values(),
    }
    return ", ".join(name for name, holds in doubts.items() if holds and game.kind == "house")


def _of_houses(games: Sequence[Game]) -> dict[str, float]:
    turns = [each for game in games for each in game.dialog]
    values: dict[str, list[float]] = {
        "shortest path (m)": [each.ending["shortest_m"] for each in games],
        "shortest path (places)": [each.ending["shortest_places"] for each in games],
        "walked (m)": [each.ending["walked_m"] for each in games],
        "walked (places)": [len(each.path) for each in games],
        "detour": [detour for each in games if (detour := _detour(each))],
        "share with a detour under 2": [(_detour(each) or 0) < 2 for each in games],
        "turns": [len(each.dialog) for each in games],
        "share with no turn": [not each.dialog for each in games],
        "share with 3 turns or fewer": [len(each.dialog) <= 3 for each in games],
        "words in a question": [len(each.question.split()) for each in turns],
        "words in an answer": [len((each.answer or "").split()) for each in turns],
        "minutes": [each.seconds(0) / 60 for each in games],
        "navigator's score": [each.ratings["guide"] for each in games if "guide" in each.ratings],
        "guide's score": [each.ratings["navigator"] for each in games if "navigator" in each.ratings],
        **{f"first guess: {key}": [each.ending["scores"][key] for each in games] for key in ("sr", "spl", "ne")},
    }
    means = {name: fmean(own) for name, own in values.items() if own}
    return {"episodes": len(games), "segments": len(games) + len(turns)} | means


def _of_towns(games: Sequence[Game]) -> dict[str, float]:
    scores = [each.ending["scores"] for each in games]
    return {"episodes": len(games)} | {key: fmean(each[key] for each in scores) for key in scores[0]}
