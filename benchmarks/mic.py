"""Prints the figures in mic.md, from REVERIE's train split. Give it the data folder."""

import sys
from pathlib import Path
from statistics import mean

from askway.agents.mic import Planner, ScenePerceiver
from askway.agents.mic._rooms import kind_of
from askway.agents.mic._rule_writer import _rooms_along
from askway.core import Sight
from askway.formats import read_json, read_scene_predictions
from askway.worlds import Matterport, with_predictions


def kind(room):
    return kind_of(room) or room


def score_rooms(name, rooms, truth, edges):
    known = [place for place in truth if truth[place]]
    right = mean(kind(rooms[place]) == kind(truth[place]) for place in known)
    changes = mean(rooms[a] != rooms[b] for a, b in edges if truth[a] and kind(truth[a]) == kind(truth[b]))
    print(f"{name}: right at {right:.1%} of {len(known)} viewpoints, false changes {changes:.1%}")


def score_plans(name, planner, items, truth):
    goals, ends, onward, straight = [], [], [], []
    for item in items:
        plan, rooms = planner.begin(item["instructions"][0]), [truth[place] for place in item["path"]]
        goals.append(kind(plan.goal.room) == kind(rooms[-1]))
        ends.append(_rooms_along(plan.demonstration)[-1:] == (kind(rooms[-1]),))
        for room in rooms:
            steps = plan.steps
            plan.see(Sight(room=room))
            if steps and plan.steps != steps and steps[-1].startswith("Leave"):
                onward.append(_rooms_along(steps[-1:])[-1] == kind(room))
                straight.append(kind(plan.goal.room) == kind(room))
    print(
        f"{name}, {len(items)} orders: goal room {mean(goals):.1%}, demonstration ends there {mean(ends):.1%}, "
        f"next room {mean(onward):.1%} (always the goal room: {mean(straight):.1%})"
    )


def main(data):
    houses, predictions, perceiver = Matterport(data), read_scene_predictions(data / "mic"), ScenePerceiver()
    truth, captioned, predicted, edges = {}, {}, {}, []
    for scan in sorted({item["scan"] for item in read_json(data / "r2r/R2R_train.json.gz")}):
        site = houses.site(scan, "captions", "shared")
        sites = houses.site(scan, "labels", "shared"), site, with_predictions(site, scan, predictions)
        for name, labels, captions, guess in zip(site.names, *(each.navigator_sights for each in sites), strict=True):
            truth[name], captioned[name], predicted[name] = labels.room, perceiver.perceive(captions).room, guess.room
        edges += [(site.names[a], site.names[b]) for a, b in site.graph.edges]
    score_rooms("captions", captioned, truth, edges)
    score_rooms("authors' predictions", predicted, truth, edges)
    items = [item for item in read_json(data / "reverie/v2/REVERIE_train.json.gz") if truth[item["path"][-1]]]
    for name, file in {"built in": None, "authors' set": data / "mic/Demonstration Set.json.gz"}.items():
        score_plans(name, Planner(demonstrations=file), items, truth)
    score_plans("fixed", Planner(dynamic_demonstration=False), items, truth)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
