"""What a recording says of its episode."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from askway.core import Body, Trajectory
from askway.formats import to_unity
from askway.language.streets import tells_the_way
from askway.recording._layout import FORMAT, Details, Story, Talk
from askway.tasks import Chart, Episode, Scenery, Scores
from askway.tasks.inquiry import InquiryEpisode

STEPS_A_SECOND = 4
"""No time passes in a house, so this sets a pace: a metre a second."""

_THEIR_NAMES = {
    "sr": "IsSuccess",
    "osr": "OracleSuccess",
    "tl": "TrajectoryLength",
    "ne": "NavigationError",
    "one": "OracleNavigationError",
    "ndi": "AskwayNum",
    "dtc": "AskwayNum",
    "spl": "SPL",
}


def visits_at_1_hz(trajectory: Trajectory, body: Body) -> list[int]:
    """Indices into the path. The last visit is always among them."""
    last = len(trajectory.path) - 1
    return [*range(0, last, 1 if body.pace else STEPS_A_SECOND), last]


def story_of(
    task: str, episode: Episode, trajectory: Trajectory, visits: Sequence[int], chart: Chart, scenery: Scenery
) -> Story:
    dialog, instruction, first_step = list(_talks(trajectory, visits)), episode.instruction, 0
    occasion = episode.occasion if isinstance(episode, InquiryEpisode) else None
    if occasion and not tells_the_way(instruction):
        for talk in dialog:
            if tells_the_way(talk.answer):
                instruction, first_step = f"{instruction} {talk.answer}", talk.step
                break
    details = Details(
        format=FORMAT,
        task=task,
        instruction=instruction,
        first_step=first_step,
        dialog=dialog,
        route=[to_unity(each).tolist() for each in _route(chart)],
        body=scenery.rig.body,
        depth_range_m=scenery.rig.depth_range_m,
        credits=[f"{each.work}, by {each.creator} ({each.licence})" for each in scenery.renderer.scene.credits],
    )
    return Story(
        episode=episode.id,
        trajectory=episode.id,
        scene=episode.scene,
        span_s=len(visits) - 1,
        hour=occasion.hour if occasion else None,
        weather=occasion.conditions if occasion else None,
        details=details,
    )


def metrics_of(scores: Scores, chart: Chart) -> dict[str, object]:
    """By FreeAskWorld's names. An episode file may have no reference path, and there is then no `PathLength`."""
    named = {theirs: scores[ours] for ours, theirs in _THEIR_NAMES.items() if ours in scores}
    flags: dict[str, bool] = {name: bool(named[name]) for name in ("IsSuccess", "OracleSuccess") if name in named}
    legs_m = [dist(*pair) for pair in pairwise(_route(chart))]
    return {**({"PathLength": sum(legs_m)} if legs_m else {}), **named, **flags}


def _route(chart: Chart) -> Sequence[Sequence[float]]:
    return chart.route or chart.graph.positions[list(chart.reference)].tolist()


def _talks(trajectory: Trajectory, visits: Sequence[int]) -> Iterator[Talk]:
    for turn in trajectory.dialog:
        # In a house, one decision may have added several visits.
        visit = trajectory.path.index(turn.asked_at, turn.decision)
        yield Talk(step=bisect_right(visits, visit) - 1, question=turn.question, answer=turn.answer)
