"""The slow work of games in houses, kept off the event loop: loading, drawing, and the programs that play."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from askway.core import Action, Agent, Answer, Ask, Briefing, Observation, Question, Rules, Stop
from askway.runs.hosting import HostedCast, derive_seed
from askway.tasks import DialNavEpisode
from askway.web.study import SCENES_AT_ONCE, House, Houses, Said

_Made = TypeVar("_Made")


class Studio:
    """A program plays from the start of the game for each of its turns, so it needs no memory to survive a restart."""

    def __init__(self, houses: Houses, cast: HostedCast) -> None:
        self.houses, self.cast = houses, cast
        self.scenes = asyncio.Semaphore(SCENES_AT_ONCE)
        self._drawing, self._thinking = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def close(self) -> None:
        for pool in (self._drawing, self._thinking):
            pool.shutdown(wait=False, cancel_futures=True)

    async def house(self, name: str) -> House:
        return await _on(self._drawing, lambda: self.houses.load(name))

    async def panorama(self, house: House, place: int) -> bytes:
        return self.houses.saved_panorama(house, place) or await _on(
            self._drawing, lambda: self.houses.panorama(house, place)
        )

    async def check_programs(self) -> None:
        """Raise `InputError` if they cannot play in these houses."""

        def check() -> None:
            self.houses.task.prepare([next(iter(self.houses.episodes.values()))])
            with self.cast.players(0) as players:
                self.houses.task.check_players(*players)

        await _on(self._thinking, check)

    async def answer(self, episode: DialNavEpisode, path: Sequence[str], dialog: Sequence[Said]) -> str:
        """The guide's reply to the last question."""

        def answer() -> str:
            site, seed = self.houses.task.site_of(episode), derive_seed(0, episode.id)
            with self.cast.players(seed) as (_, guide):
                goals = tuple(site.numbers[each] for each in episode.goals)
                guide.reset(Briefing(site.atlas, goals, episode.instruction, max_words=Rules().max_words), seed=seed)
                for each in dialog:
                    pose = site.visit_at(site.numbers[path[each.nav_idx]], each.heading_rad).pose
                    said = guide.answer(Question(each.question, pose if getattr(guide, "omniscient", False) else None))
            return str(said.text)

        return await _on(self._thinking, answer)

    async def walk(self, episode: DialNavEpisode, answers: Sequence[str]) -> tuple[list[str], str | None]:
        """The agent's whole path, given these answers, and its next question. Without one it has stopped."""

        def walk() -> tuple[list[str], str | None]:
            with self.cast.players(seed := derive_seed(0, episode.id)) as (agent, _):
                players = _UntilItAsks(agent, len(answers)), _Recited(answers)
                trajectory = self.houses.task.play(episode, *players, seed=seed)
            return [each.place for each in trajectory.path], players[0].question

        return await _on(self._thinking, walk)


async def _on(pool: ThreadPoolExecutor, work: Callable[[], _Made]) -> _Made:
    return await asyncio.get_running_loop().run_in_executor(pool, work)


class _UntilItAsks:
    def __init__(self, agent: Agent, answered: int) -> None:
        self._agent, self._answered, self.reset = agent, answered, agent.reset
        self.question: str | None = None
        if reveal := getattr(agent, "reveal", None):
            self.reveal = reveal

    def act(self, observation: Observation) -> Action:
        if isinstance(action := self._agent.act(observation), Ask) and len(observation.dialog) == self._answered:
            self.question = action.text
            return Stop()
        return action


class _Recited:
    def __init__(self, answers: Sequence[str]) -> None:
        self._answers = answers

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        self._left = iter(self._answers)

    def answer(self, question: Question) -> Answer:
        return Answer(next(self._left))
