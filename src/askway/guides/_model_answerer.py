"""Answering in a model's words, from what the guide knows of the places along the way."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pydantic import BaseModel, field_validator

from askway.core import InputError, Sight
from askway.geometry import heading_of, wrap_angle
from askway.guides._answerer import Advice, RouteAnswerer
from askway.guides._parts import NO_ANSWER
from askway.language import PlainTurn, read_directions, within_limit
from askway.models import Models, ReplyError, prompt_from

_WORDS_A_LEG = 10
_LABELS_A_PLACE = 3
_NOTES_ON_THE_WAY = 4


class Answering(BaseModel):
    answer: PlainTurn

    @field_validator("answer")
    @classmethod
    def _is_about_the_way(cls, text: str) -> str:
        if read_directions(text).arrived:
            raise ValueError("this tells the visitor that they have arrived, but they still have to walk: give the way")
        return text


class ModelAnswerer(RouteAnswerer):
    """Has the planner model write the way. Whether the navigator has arrived is still for the belief to decide."""

    def __init__(self, models: Models) -> None:
        if models.planner is None:
            raise InputError("answer=model needs a model, and `rules` is none. Add --model, or use answer=route.")
        self._writer, self._journal = models.planner, models.journal

    def _put_into_words(self, question: str, advice: Advice) -> str:
        stretches = list(self._stretches(advice))[: max(self._max_words // _WORDS_A_LEG, 1)]
        last = advice.ends[len(stretches) - 1]
        is_sure = advice.rival is None and advice.path[0] not in self._goals
        prompt = prompt_from(
            "askway.guides",
            "answer_from_route",
            question=question,
            start=self._notes(advice.path[0], advice.path[:2]),
            stretches=stretches,
            has_rival=advice.rival is not None,
            goal=self._notes(last) if is_sure and last == advice.path[-1] else None,
            kind=self._kind,
            target=self._target_at(last),
            max_words=self._max_words,
        )
        try:
            said = within_limit(self._writer.ask(prompt, Answering).answer, self._max_words)
            if read_directions(said).arrived:
                raise ReplyError("cut to the word limit, the answer would tell the navigator that it has arrived")
        except ReplyError as error:
            self._journal.note("The model wrote no answer", str(error))
            return NO_ANSWER
        return said

    def _stretches(self, advice: Advice) -> Iterator[dict[str, object]]:
        cuts = [0, *map(advice.path.index, advice.ends)]
        for leg, (first, last) in zip(advice.legs, pairwise(cuts), strict=True):
            *passed, reached = (self._notes(step[1], step) for step in pairwise(advice.path[first : last + 1]))
            # The most telling note of every place comes before the second of any.
            by_rank = sorted((pair for notes in passed for pair in enumerate(notes)), key=lambda pair: pair[0])
            on_the_way = [note for note in dict.fromkeys(note for _, note in by_rank) if note not in reached]
            yield {"leg": leg, "passed": on_the_way[:_NOTES_ON_THE_WAY], "reached": reached}

    def _notes(self, place: int, step: Sequence[int] = ()) -> list[str]:
        """What is at a place: all round or, for someone taking `step`, in the direction of travel."""
        positions = self._graph.positions
        heading_rad = heading_of(positions[step[1]] - positions[step[0]]) if step else None
        return _words_of(self._atlas.sights[place], heading_rad)


def _words_of(sight: Sight, heading_rad: float | None) -> list[str]:
    views = list(sight.views)
    if heading_rad is not None:
        views = sorted(views, key=lambda view: abs(wrap_angle(view.bearing_rad - heading_rad)))[:2]
    # Of a view's captions, the middle one is of the level photo.
    captions = [view.captions[len(view.captions) // 2] for view in views if view.captions]
    nearest = sorted(sight.labels, key=lambda label: label.distance_m or 0.0)
    things = list(dict.fromkeys(" ".join((*label.traits, label.name)) for label in nearest))[:_LABELS_A_PLACE]
    return list(dict.fromkeys([*([sight.room] if sight.room else []), *captions, *things]))
