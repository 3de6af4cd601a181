"""What the tasks in which an agent walks a graph share: playing, and reading and measuring walks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import PositiveInt

from askway.core import Agent, Briefing, Guide, InputError, PrivilegedAgent, Rules, Trajectory, Visit, play
from askway.tasks._house_task import HouseEpisode, HouseEpisodeT, HouseTask, why_unusable
from askway.worlds import GraphWorld, Site

_DEFAULT_RULES = Rules()


class Demonstration(NamedTuple):
    """`path` and `goals` are places of the site, and `target` is its name for the object to point out."""

    site: Site
    path: tuple[int, ...]
    goals: tuple[int, ...]
    target: str | None


@dataclass(kw_only=True, eq=False)
class NavigationTask(HouseTask[HouseEpisodeT]):
    """A task in which the agent has `max_decisions` moves, and may say `max_words` to a guide before each."""

    max_decisions: PositiveInt = _DEFAULT_RULES.max_decisions
    max_words: PositiveInt = _DEFAULT_RULES.max_words
    _withheld: HouseEpisode | None = field(default=None, init=False, repr=False)

    def check_players(self, agent: Agent | None, guide: Guide | None) -> None:
        super().check_players(agent, guide)
        if self._withheld is not None:
            _check_goal_is_known(self._withheld, agent, guide)

    def prepare(self, episodes: Sequence[HouseEpisodeT]) -> Mapping[str, str]:
        self._withheld = next((episode for episode in episodes if not episode.goals), None)
        return super().prepare(episodes)

    def play(self, episode: HouseEpisodeT, agent: Agent, guide: Guide | None, *, seed: int) -> Trajectory:
        _check_goal_is_known(episode, agent, guide)
        site = self._site(episode.scene)
        world = GraphWorld(
            site,
            site.numbers[episode.start],
            episode.heading_rad,
            goals=self._expert_goals(episode, site),
            target=self._target(episode),
            object_keys=self._sees_all_objects,
            seed=seed,
        )
        agent.reset(seed=seed)
        if guide is not None:
            goals = tuple(site.numbers[name] for name in episode.goals)
            guide.reset(Briefing(site.atlas, goals, episode.instruction, episode.history, self.max_words), seed=seed)
        rules = Rules(self.max_decisions, self.max_words)
        return play(world, agent, guide, instruction=episode.instruction, rules=rules, history=episode.history)

    def demonstration(self, episode: HouseEpisodeT) -> Demonstration:
        """Privileged: the episode's house and its solution, for training."""
        if not episode.goals:
            raise InputError(f"Episode {episode.id} withholds its goal, so nothing can be learned from it.")
        site = self._site(episode.scene)
        start, goals = site.numbers[episode.start], self._places_of_success(episode, site)
        path = [site.numbers[name] for name in episode.reference]
        if not path or path[-1] not in goals:
            path = site.graph.path(start, site.graph.nearest(start, goals))
        return Demonstration(site, tuple(path), tuple(goals), self._target(episode))

    def _places_of_success(self, episode: HouseEpisodeT, site: Site) -> list[int]:
        return [site.numbers[name] for name in episode.goals]

    def _expert_goals(self, episode: HouseEpisodeT, site: Site) -> list[int]:
        return [site.numbers[name] for name in episode.goals]

    def _target(self, episode: HouseEpisodeT) -> str | None:
        """The site's name for the object that the agent should name."""
        return None

    def _checked_walk(self, episode: HouseEpisode, names: Sequence[str], file: Path) -> tuple[Visit, ...]:
        """A predicted path as visits. It must begin at the start and keep to edges; it may stay in place."""
        site = self._layout(episode)
        if names[0] != episode.start:
            raise InputError(
                f"{file}, episode {episode.id}: wrong start. The path begins at {names[0][:80]}, but the episode "
                f"starts at {episode.start}. Begin every path with its start viewpoint."
            )
        steps, here, visits = site.steps, episode.start, []
        for there in names:
            if (visit := steps[here].get(there)) is None:
                problem = why_unusable(site, episode, there) or (
                    f"the path jumps from {here} to {there}, which are not neighbours. List every viewpoint passed."
                )
                raise InputError(f"{file}, episode {episode.id}: {problem}")
            visits.append(visit)
            here = there
        return tuple(visits)


def _check_goal_is_known(episode: HouseEpisode, agent: Agent | None, guide: Guide | None) -> None:
    if episode.goals:
        return
    if guide is not None:
        raise InputError(f"Episode {episode.id} withholds its goal, which a guide must know. Use --guide none.")
    if isinstance(agent, PrivilegedAgent):
        raise InputError(f"Episode {episode.id} withholds its goal, which a privileged agent needs. Use another agent.")


def places_of(site: Site, trajectory: Trajectory) -> list[int]:
    numbers = site.numbers
    return [numbers[visit.place or ""] for visit in trajectory.path]


def length_m(site: Site, places: Sequence[int]) -> float:
    return float(site.graph.distances[places[:-1], places[1:]].sum())


def simulator_steps(trajectory: Trajectory) -> list[list[Any]]:
    """A path as Matterport3DSimulator's tasks write it: viewpoint, heading and elevation."""
    return [[visit.place, visit.pose.heading, 0.0] for visit in trajectory.path]
