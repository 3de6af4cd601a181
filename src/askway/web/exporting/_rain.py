"""Games in houses, in the layouts of RAIN and RAIN-Segment and as DialNav's predictions."""

from collections.abc import Iterator
from typing import Any

from askway.web.study import Game
from askway.worlds import Site


def _dialog(game: Game) -> list[dict[str, Any]]:
    return [
        {"nav_idx": each.nav_idx, "gui_idx": each.gui_idx, "q": each.question, "a": each.answer} for each in game.dialog
    ]


def _shortest(site: Site, start: str, goals: list[str]) -> list[str]:
    nearest = site.graph.nearest(site.numbers[start], [site.numbers[each] for each in goals])
    return [site.names[each] for each in site.graph.path(site.numbers[start], nearest)]


def whole_record(game: Game, task: dict[str, Any], site: Site) -> dict[str, Any]:
    """The fields of `RAIN_holistic`, and those that the layout `all` adds. `task` is the episode's own."""
    meta = {
        "nav_id": game.people.get("navigator", game.agent),
        "gui_id": game.people.get("guide", game.agent),
        "nav_score": game.ratings.get("guide"),
        "gui_score": game.ratings.get("navigator"),
        "total_time": round(game.seconds(0)),
        "gt_distance": game.ending["shortest_m"],
        "path_distance": game.ending["walked_m"],
    }
    return task | {
        "instr_id": game.id,
        "episode_idx": game.id,
        "nav_trajectory": game.path,
        "stop_history": [at for at, _ in game.guesses],
        "dialog": _dialog(game),
        "gt_trajectory": _shortest(site, game.path[0], task["end_panos"]),
        "gui_actions": game.guide_moves,
        "meta": meta,
    }


def segment_records(game: Game, task: dict[str, Any], site: Site) -> Iterator[dict[str, Any]]:
    """One for the walk before any dialog, and one for that after each turn."""
    dialog, path = _dialog(game), game.path
    cuts = [0, *(each["nav_idx"] for each in dialog), len(path) - 1]
    for number, at in enumerate(cuts[:-1]):
        said = {key: dialog[number - 1][key] for key in "qa"} if number else {}
        yield (
            {key: task[key] for key in ("split", "scan", "target", "end_panos")}
            | said
            | {
                "instr_id": f"{game.id}_{number}",
                "episode_idx": game.id,
                "start_pano": path[at],
                "nav_idx": at,
                "nav_history": path[: at + 1],
                "gt_path": _shortest(site, path[at], task["end_panos"]),
                "_nav_turn": path[at : cuts[number + 1] + 1],
                "_chat_idx": number,
                "_chat_len": len(dialog),
                "_start_pano_episode": path[0],
                "_full_trajectory": path,
                "_full_dialog": dialog,
            }
        )


def first_guess(game: Game, task: dict[str, Any]) -> dict[str, Any]:
    """An agent stops once, so this is what compares with one."""
    at, turns = game.guesses[0]
    dialog = [
        {
            "nav_idx": each.nav_idx,
            "question": each.question,
            "answer": each.answer,
            "viewpoint": game.path[each.nav_idx],
        }
        for each in game.dialog[:turns]
    ]
    return {"instr_id": game.id, "scan": task["scan"], "path": game.path[: at + 1], "dialog": dialog}
