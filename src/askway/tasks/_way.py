"""Where Are You (Hahn et al. 2020): work out where an observer stands from a finished dialog."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import Field, TypeAdapter

from askway import metrics
from askway.core import Agent, Guide, InputError, Locator, RuleError, Trajectory, Turn
from askway.formats import Many, Record, conform
from askway.tasks._dialnav import GraphDialNav, RespokenEpisode
from askway.tasks._files import Id, Viewpoints, in_order_of
from askway.tasks._generated import Draft
from askway.tasks._house_task import HouseEpisode, HouseTask, failed, why_unusable
from askway.tasks._task import Episode, EpisodeSet, Scores

_INSTRUCTION = "Where is the observer at the end of the dialog?"
_OPENINGS = ("Where are you?", "Hi, what do you see around you?", "Can you describe where you are standing?")
_FOLLOW_UPS = ("Walk on a little and tell me what you see.", "Can you move a bit and describe that spot?")
_MOST_PLACES_WALKED = 3


class _Location(Record):
    viewpoint: str | None = Field(None, alias="viewPoint")


class _Dialog(Record):
    id: Id = Field(alias="episodeId")
    scan: str = Field(alias="scanName")
    messages: Many[str] = Field(alias="dialogArray", min_length=1)
    path: Viewpoints | None = Field(None, alias="navPath")
    final: _Location | None = Field(None, alias="finalLocation")


class _Prediction(Record):
    viewpoint: str


_EPISODES = TypeAdapter(Many[_Dialog])
_PREDICTIONS = TypeAdapter(dict[str, _Prediction])


@dataclass(kw_only=True, eq=False)
class WhereAreYou(HouseTask[HouseEpisode]):
    """Only the guide plays. A trajectory's one place is its guess; an episode's reference is the observer's walk.

    With `dialogs=rain` the file is RAIN's, and each of its human questions is an episode.
    """

    name: ClassVar[str] = "way"
    default_guide: ClassVar[str] = "remote"
    uses_agent: ClassVar[bool] = False

    dialogs: Literal["way", "rain"] = "way"

    def read(self, file: Path, *, split: str | None = None) -> EpisodeSet[HouseEpisode]:
        if self.dialogs == "way":
            return super().read(file, split=split)
        turns = GraphDialNav(data=self.data, respeak="alone").read(file, split=split).episodes
        episodes = tuple(_asked_in(each) for each in turns if isinstance(each, RespokenEpisode))
        return EpisodeSet(episodes=episodes, fingerprint=self._fingerprint(episodes), language="human")

    def generate(self, *, seed: int, count: int) -> EpisodeSet[HouseEpisode]:
        if self.dialogs == "rain":
            raise InputError("dialogs=rain needs people's dialogs. Give RAIN's with --episodes and --data.")
        return super().generate(seed=seed, count=count)

    def _parse(self, records: Any, source: str, split: str) -> Iterator[HouseEpisode]:
        for record in conform(_EPISODES, records, source, "a list of WAY dialogs"):
            final = record.final and record.final.viewpoint
            walk = (record.path or (final,)) if final else ()
            yield HouseEpisode(
                id=record.id,
                scene=record.scan,
                split=split,
                instruction=_INSTRUCTION,
                history=_turns(record.messages),
                start=walk[0] if walk else "",
                goals=(final,) if final else (),
                reference=walk,
            )

    def _places_named(self, episode: HouseEpisode) -> Sequence[str]:
        return (*episode.reference, *episode.goals)

    def _invent(self, draft: Draft) -> HouseEpisode:
        walk, heading_rad = [draft.any_place()], draft.any_heading_rad()
        for _ in range(draft.rng.randrange(_MOST_PLACES_WALKED)):
            if onward := [place for place in draft.site.graph.neighbours[walk[-1]] if place not in walk]:
                walk.append(draft.rng.choice(onward))
        messages = [draft.rng.choice(_OPENINGS), draft.description(walk[0], heading_rad)]
        for step in pairwise(walk):
            messages += [draft.rng.choice(_FOLLOW_UPS), draft.description(step[1], draft.heading_at_end_rad(step))]
        reference = draft.names(walk)
        return HouseEpisode(
            id=str(draft.number),
            scene=draft.scene,
            split=draft.split,
            instruction=_INSTRUCTION,
            history=_turns(messages),
            start=reference[0],
            heading_rad=heading_rad,
            goals=reference[-1:],
            reference=reference,
        )

    def check_players(self, agent: Agent | None, guide: Guide | None) -> None:
        _as_locator(guide)
        super().check_players(None, guide)

    def play(self, episode: HouseEpisode, agent: Agent | None, guide: Guide | None, *, seed: int) -> Trajectory:
        site = self._site(episode.scene)
        guess = site.visit_at(_as_locator(guide).locate(site.atlas, episode.history))
        if episode.goals and not math.isfinite(site.between(guess, site.visits[episode.goals[0]])):
            raise RuleError("the guide chose a place from which no way leads to the observer, so it has no distance")
        return Trajectory((guess,))

    def standstill(self, episode: HouseEpisode) -> Trajectory:
        """The worst guess, since the observer's start would often be the right one."""
        site = self._layout(episode)
        if not episode.goals:
            return Trajectory((site.visit_at(0),), stopped=False)
        errors_m = site.graph.distances[site.numbers[episode.goals[0]]].tolist()
        return Trajectory((site.visit_at(errors_m.index(max(filter(math.isfinite, errors_m)))),), stopped=False)

    def measure(self, episode: HouseEpisode, trajectory: Trajectory) -> Scores:
        if not episode.goals:
            return {}
        site = self._layout(episode)
        error_m = site.between(trajectory.path[-1], site.visits[episode.goals[0]])
        return {"le": error_m, **metrics.localization_accuracy(math.inf if failed(trajectory) else error_m)}

    def _parse_predictions(self, value: Any, file: Path, episodes: Sequence[HouseEpisode]) -> list[Trajectory]:
        predictions = conform(_PREDICTIONS, value, file, 'an object of episodeId: {"viewpoint": id}')
        trajectories = []
        for episode, guess in zip(episodes, in_order_of(episodes, predictions.items(), file), strict=True):
            site = self._layout(episode)
            if problem := why_unusable(site, episode, guess.viewpoint):
                raise InputError(f"{file}, episode {episode.id}: {problem}")
            trajectories.append(Trajectory((site.visits[guess.viewpoint],)))
        return trajectories

    def submission(self, played: Sequence[tuple[Episode, Trajectory]]) -> object:
        return {episode.id: {"viewpoint": trajectory.path[-1].place} for episode, trajectory in played}


def _asked_in(segment: RespokenEpisode) -> HouseEpisode:
    """The answer is left out, since it was given by someone who had already found the place."""
    return HouseEpisode(
        id=segment.id,
        scene=segment.scene,
        split=segment.split,
        instruction=_INSTRUCTION,
        history=(Turn(segment.human_turn.question, ""),),
        start=segment.start,
        goals=(segment.start,),
        reference=(segment.start,),
    )


def _turns(messages: Sequence[str]) -> tuple[Turn, ...]:
    """The locator speaks first, so its opening line is the answer to an empty question."""
    said = ["", *(message.strip() for message in messages)]
    return tuple(Turn(*pair) for pair in zip_longest(said[0::2], said[1::2], fillvalue=""))


def _as_locator(guide: Guide | None) -> Locator:
    if not isinstance(guide, Locator):
        problem = "there is no guide" if guide is None else f"{type(guide).__name__} has no locate(atlas, dialog)"
        raise InputError(f"The task way is played by a guide that is a Locator, but {problem}. Use --guide remote.")
    return guide
