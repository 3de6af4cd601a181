"""The Task-Alignment Regulator: what a hop did for its subtask, judged from before and after it."""

import math

from pydantic import BaseModel

from askway.agents.strider._decision import PROMPTS, Feedback, Sentence, Verdict, frame_towards
from askway.core import Observation
from askway.language import FABRIC, FURNISHINGS, Mention, mentions_in, read_directions
from askway.models import ChatModel, ReplyError, prompt_from

_CHANGE_M = 0.5
_BESIDE_M = 2.0
_STAIR_M = 0.3


class _Judgement(BaseModel):
    feedback: Sentence
    verdict: Verdict


def judge_by_model(
    model: ChatModel,
    subtask: str,
    before: Observation,
    after: Observation,
    bearing_rad: float,
    seen: tuple[str, str] | None,
) -> Feedback | None:
    """From the view towards the waypoint and the one ahead on arrival, or from `seen`, their descriptions."""
    views = () if seen else (frame_towards(before, bearing_rad).rgb, frame_towards(after, 0.0).rgb)
    rise_m = after.odometry.z - before.odometry.z
    images = [each for each in views if each is not None]
    prompt = prompt_from(
        PROMPTS,
        "regulate",
        images=images,
        subtask=subtask,
        seen=seen,
        rise_m=rise_m,
        bumped=after.collided,
    )
    try:
        said = model.ask(prompt, _Judgement)
    except ReplyError:
        return None
    return Feedback(said.feedback, said.verdict)


def judge_by_labels(subtask: str, before: Observation, after: Observation) -> Feedback:
    """Whether the hop took the subtask's stairs, or brought what it names nearer."""
    legs = read_directions(subtask).legs
    rise_m, climb = after.odometry.z - before.odometry.z, sum(leg.climb for leg in legs)
    if abs(rise_m) > _STAIR_M and climb:
        went = f"You went {'up' if rise_m > 0 else 'down'} the stairs"
        return (
            Feedback(f"{went}, as it says.", "advanced")
            if rise_m * climb > 0
            else Feedback(f"{went}: the wrong way.", "strayed")
        )
    for mention in (each for leg in legs for each in leg.reaching if each.name not in FABRIC or each.name == "stairs"):
        was_m, is_m, name = _distance_m(mention, before), _distance_m(mention, after), mention.say("the")
        if is_m < was_m - _CHANGE_M or is_m < _BESIDE_M:
            seen = "came into view" if math.isinf(was_m) else "is near" if is_m < _BESIDE_M else "is nearer"
            return Feedback(f"{name.capitalize()} {seen}, {is_m:.0f} m away.", "advanced")
        if is_m > was_m + _CHANGE_M and was_m > _BESIDE_M and not mention.is_room:
            return Feedback(f"{name.capitalize()} was {was_m:.0f} m away, and you have moved away from it.", "strayed")
    return Feedback("Nothing that the subtask names has come nearer or gone further.", "unclear")


def _distance_m(mention: Mention, observation: Observation) -> float:
    """To the nearest such thing in sight or, for a room, to the nearest thing that belongs in it."""
    names = set(FURNISHINGS.get(mention.name, ())) if mention.is_room else {mention.name}
    distances_m = [
        label.distance_m or 0.0
        for label in observation.sight.labels
        for seen in mentions_in(" ".join((*label.traits, label.name)))
        if seen.name in names and (mention.is_room or set(mention.traits) <= set(seen.traits))
    ]
    return min(distances_m, default=math.inf)
